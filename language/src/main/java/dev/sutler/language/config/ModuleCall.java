package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.PassedProvider;
import dev.sutler.language.block.Repeatable;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.DependsOn;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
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
 * @param computedFrom what gives the source, unless that is written out
 * @param inputs the arguments for the module's variables, by name
 * @param range the block's header
 */
public record ModuleCall(
    ModulePath path,
    Source source,
    Optional<SourceExpressions> computedFrom,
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

  /** The {@code source} and {@code version} arguments. */
  public record SourceExpressions(Expression source, Optional<Expression> version) {
    /** What they came to. Throws {@link DiagnosticsException} if that names no module. */
    Source source(String address, Optional<String> constraint) {
      Source result = new Source(address, constraint, source.range());
      if (address.isEmpty()) {
        throw DiagnosticsException.error(
            "invalid-module-source",
            "Empty module source",
            "Name the module's folder, as in source = \"./network\", or its address.",
            source.range());
      }
      if (result.isLocal() && constraint.isPresent()) {
        throw DiagnosticsException.error(
            "invalid-module-version",
            "Version of a local module",
            "Only a module from a registry has versions. Remove the version argument.",
            version.orElseThrow().range());
      }
      return result;
    }

    private boolean areComputed() {
      return Stream.concat(Stream.of(source), version.stream())
          .anyMatch(SourceExpressions::needsScope);
    }

    private static boolean needsScope(Expression expression) {
      return expression instanceof Expression.Variable
          || expression instanceof Expression.Call
          || expression.children().stream().anyMatch(SourceExpressions::needsScope);
    }
  }

  public ModuleCall {
    inputs = Collections.unmodifiableMap(new LinkedHashMap<>(inputs));
    dependsOn = List.copyOf(dependsOn);
    providers = List.copyOf(providers);
  }

  static ModuleCall read(ModulePath caller, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    SourceExpressions written =
        new SourceExpressions(reader.required("source"), reader.optional("version"));
    Optional<SourceExpressions> computedFrom =
        Optional.of(written).filter(SourceExpressions::areComputed);
    Source source =
        (computedFrom.isPresent()
                ? Optional.<Source>empty()
                : readSource(reader, written, diagnostics))
            .orElseGet(() -> new Source("", Optional.empty(), written.source().range()));
    Optional<Expression> count = reader.optional("count");
    Optional<Expression> forEach = reader.forEach();
    List<Expression> dependsOn = DependsOn.read(reader);
    List<PassedProvider> providers = PassedProvider.readAll(reader, diagnostics);
    boolean quiet = reader.flag("ignore_nested_deprecations", false);
    Map<String, Attribute> inputs = new LinkedHashMap<>();
    for (Attribute input : reader.restUnescaped().attributes()) {
      inputs.put(input.name(), input);
      reader.optional(input.name());
    }
    reader.refuseRest();
    return new ModuleCall(
        caller.child(block.labels().get(0)),
        source,
        computedFrom,
        inputs,
        count,
        forEach,
        dependsOn,
        providers,
        quiet,
        block.header());
  }

  private static Optional<Source> readSource(
      BodyReader reader, SourceExpressions written, Diagnostics diagnostics) {
    Optional<String> version =
        written
            .version()
            .filter(given -> !(given instanceof Expression.NullLiteral))
            .flatMap(given -> reader.constant("version", Type.STRING))
            .map(Value::asString);
    return reader
        .constant("source", Type.STRING)
        .flatMap(address -> diagnostics.attempt(() -> written.source(address.asString(), version)));
  }

  ModuleCall withSource(Source computed) {
    return new ModuleCall(
        path,
        computed,
        computedFrom,
        inputs,
        count,
        forEach,
        dependsOn,
        providers,
        ignoresNestedDeprecations,
        range);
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
