package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Computes the {@code source} and {@code version} of module calls. Serves one load. */
final class ModuleSources {
  private final ConstInputs inputs;
  private final Supplier<Configuration> loaded;
  private final ConstValues values;
  private final Map<String, ComputedSources.Result> calls;
  private final Map<String, String> variables;

  /**
   * Sources for one load.
   *
   * @param modules those that have been read, which grow as the load goes on
   * @param loaded the configuration so far
   * @param earlier results that stand, and are not computed again
   */
  ModuleSources(
      Map<ModulePath, ModuleConfig> modules,
      Supplier<Configuration> loaded,
      ConstInputs inputs,
      ComputedSources earlier) {
    this.inputs = inputs;
    this.loaded = loaded;
    this.values = new ConstValues(modules, inputs, this::rootValue);
    this.calls = new HashMap<>(earlier.calls());
    this.variables = new HashMap<>(earlier.variables());
  }

  /** The call with its source filled in. Throws {@link DiagnosticsException} if it cannot be. */
  ModuleCall resolve(ModuleCall call, ModuleCall.SourceExpressions written) {
    ModulePath caller = call.path().parent();
    ComputedSources.Result result =
        calls.computeIfAbsent(
            call.path().toString(),
            path ->
                new ComputedSources.Result(
                    text(caller, "source", written.source()).orElse(""),
                    written
                        .version()
                        .flatMap(version -> text(caller, "version", version))
                        .orElse(null)));
    return call.withSource(written.source(result.address(), Optional.ofNullable(result.version())));
  }

  ComputedSources computed() {
    return new ComputedSources(calls, variables);
  }

  private Optional<String> text(ModulePath caller, String argument, Expression expression) {
    Value value = values.evaluate(caller, expression, Type.STRING);
    if (!value.isKnown() || value.isMarked()) {
      throw DiagnosticsException.error(
          "invalid-module-" + argument,
          "Module %s cannot be computed".formatted(argument),
          value.isKnown()
              ? "It is sensitive, and a module's address is shown and recorded. Leave the secret out."
              : "Modules are loaded before anything is planned, so a %s can use only variables that have const = true, and locals and functions of those. Add const = true to each variable that goes into it, also in the calling modules."
                  .formatted(argument),
          expression.range());
    }
    return value.isNull() ? Optional.empty() : Optional.of(value.asString());
  }

  private Value rootValue(VariableConfig variable) {
    Value value = VariableValues.resolveOne(loaded.get(), inputs, variable);
    variables.put(variable.name(), JsonText.write(value.deepUnmarked()));
    return value;
  }
}
