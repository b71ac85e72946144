package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.Subexpressions;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code module} block.
 *
 * @param path the module that it makes
 * @param inputs the arguments for the module's variables, by name
 * @param range the block's header
 */
public record ModuleCall(
    ModulePath path,
    Source source,
    Map<String, Attribute> inputs,
    Optional<Expression> count,
    Optional<Expression> forEach,
    List<Expression> dependsOn,
    List<PassedProvider> providers,
    boolean ignoresNestedDeprecations,
    SourceRange range)
    implements Repeatable {

  /** Where the module is, as written. The address is empty if it could not be read. */
  public record Source(String address, Optional<String> version, SourceRange range) {
    /** Whether it is a folder beside its caller, and not downloaded. */
    public boolean isLocal() {
      return Stream.of("./", "../", ".\\", "..\\").anyMatch(address::startsWith);
    }
  }

  public ModuleCall {
    inputs = Collections.unmodifiableMap(new LinkedHashMap<>(inputs));
    dependsOn = List.copyOf(dependsOn);
    providers = List.copyOf(providers);
  }

  static ModuleCall read(ModulePath caller, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Source source = readSource(reader, diagnostics);
    Optional<Expression> count = reader.optional("count");
    Optional<Expression> forEach = reader.forEach();
    List<Expression> dependsOn = DependsOn.read(reader, diagnostics);
    List<PassedProvider> providers = PassedProvider.readAll(reader, diagnostics);
    boolean quiet = reader.flag("ignore_nested_deprecations", false);
    Map<String, Attribute> inputs = new LinkedHashMap<>();
    for (Attribute input : reader.rest().attributes()) {
      inputs.put(input.name(), input);
      reader.optional(input.name());
    }
    reader.refuseRest();
    return new ModuleCall(
        caller.child(block.labels().get(0)),
        source,
        inputs,
        count,
        forEach,
        dependsOn,
        providers,
        quiet,
        block.header());
  }

  private static Source readSource(BodyReader reader, Diagnostics diagnostics) {
    SourceRange range = reader.required("source").range();
    for (String name : List.of("source", "version")) {
      Optional<Expression> computed = reader.optional(name).filter(ModuleCall::refersToAnything);
      if (computed.isPresent()) {
        diagnostics.add(
            Unsupported.feature("References in a module's " + name, computed.get().range()));
        reader.optional("version");
        return new Source("", Optional.empty(), range);
      }
    }
    Optional<String> address = reader.constant("source", Type.STRING).map(Value::asString);
    Source source =
        new Source(
            address.orElse(""),
            reader.constant("version", Type.STRING).map(Value::asString),
            range);
    if (address.filter(String::isEmpty).isPresent()) {
      diagnostics.error(
          "invalid-module-source",
          "Empty module source",
          "Name the module's folder, as in source = \"./network\", or its address.",
          range);
    }
    if (source.isLocal() && source.version().isPresent()) {
      diagnostics.error(
          "invalid-module-version",
          "Version of a local module",
          "Only a module from a registry has versions. Remove the version argument.",
          reader.required("version").range());
    }
    return source;
  }

  private static boolean refersToAnything(Expression expression) {
    return expression instanceof Expression.Variable
        || Subexpressions.of(expression).stream().anyMatch(ModuleCall::refersToAnything);
  }

  /** Reports the inputs that the module has no variable for, and those that it needs and lacks. */
  void checkInputs(ModuleConfig module, Diagnostics diagnostics) {
    for (Attribute input : inputs.values()) {
      if (!module.variables().containsKey(input.name())) {
        diagnostics.error(
            "unknown-argument",
            "Unknown argument",
            "The module in %s has no variable \"%s\".%s"
                .formatted(
                    module.directory(),
                    input.name(),
                    Suggestions.didYouMean(input.name(), module.variables().keySet())),
            input.nameRange());
      }
    }
    for (VariableConfig variable : module.variables().values()) {
      if (variable.defaultValue().isEmpty() && !inputs.containsKey(variable.name())) {
        diagnostics.error(
            "missing-argument",
            "Missing argument",
            "The module's variable \"%s\" has no default. Give it a value in this block."
                .formatted(variable.name()),
            range);
      }
    }
  }
}
