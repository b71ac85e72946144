package dev.sutler.language.config;

import static java.util.Objects.requireNonNull;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.body.Condition;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.function.FunctionTable;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions while modules are still being loaded: {@code const} variables, locals and
 * paths have values, and all else is unknown. Serves one load.
 */
final class ConstValues {
  private static final int MAX_CHAIN = 100;

  private record Name(ModulePath module, String root, String name) {}

  private final Map<ModulePath, ModuleConfig> modules;
  private final ConstInputs inputs;
  private final Function<VariableConfig, Value> rootValues;
  private final Map<Name, Value> values = new HashMap<>();
  private final Set<Name> underWay = new HashSet<>();
  private final Deque<Runnable> validations = new ArrayDeque<>();
  private @Nullable Functions functions;

  /** {@code modules} grows as the load goes on. */
  ConstValues(
      Map<ModulePath, ModuleConfig> modules,
      ConstInputs inputs,
      Function<VariableConfig, Value> rootValues) {
    this.modules = modules;
    this.inputs = inputs;
    this.rootValues = rootValues;
  }

  /** The value, once the variables that went into it have passed their validations. */
  Value evaluate(ModulePath module, Expression expression, Type type) {
    Value value = in(module).evaluate(expression, type);
    while (!validations.isEmpty()) {
      validations.remove().run();
    }
    return value;
  }

  private Evaluator in(ModulePath module) {
    if (functions == null) {
      // No provider is installed yet, so what its functions give is unknown.
      Functions unknown = name -> Optional.of(arguments -> Value.unknown());
      functions = FunctionTable.of(inputs.functions()).withProviders(inputs.functions(), unknown);
    }
    return new Evaluator(reference -> resolve(module, reference), functions);
  }

  private Scope.Resolved resolve(ModulePath module, Scope.Reference reference) {
    if (reference.attributes().isEmpty()
        || !Set.of("var", "local", "path").contains(reference.root())) {
      return new Scope.Resolved(Value.unknown(), 0);
    }
    Name name = new Name(module, reference.root(), reference.attributes().get(0));
    Value value = values.get(name);
    if (value == null) {
      if (underWay.size() >= MAX_CHAIN || !underWay.add(name)) {
        throw DiagnosticsException.error(
            "invalid-module-source",
            "Module source cannot be computed",
            "%s.%s depends on itself, or ends a chain of more than %d references. Break the chain."
                .formatted(name.root(), name.name(), MAX_CHAIN),
            reference.range());
      }
      try {
        value =
            compute(name)
                .orElseThrow(
                    () ->
                        DiagnosticsException.error(
                            "undeclared-reference",
                            "Undeclared name",
                            "There is no %s.%s in this module. Declare it, or correct the name."
                                .formatted(name.root(), name.name()),
                            reference.range()));
      } finally {
        underWay.remove(name);
      }
      values.put(name, value);
    }
    return new Scope.Resolved(value, 1);
  }

  private Optional<Value> compute(Name name) {
    ModuleConfig module = requireNonNull(modules.get(name.module()));
    return switch (name.root()) {
      case "var" ->
          Optional.ofNullable(module.variables().get(name.name()))
              .map(variable -> variable(module.path(), variable));
      case "local" ->
          Optional.ofNullable(module.locals().get(name.name()))
              .map(local -> in(module.path()).evaluate(local.expression()));
      default ->
          Optional.ofNullable(
                  Map.of(
                          "module",
                          module.directory(),
                          "root",
                          ".",
                          "cwd",
                          inputs.functions().callerFolder().toString())
                      .get(name.name()))
              .map(Value::of);
    };
  }

  private Value variable(ModulePath module, VariableConfig variable) {
    if (!variable.constant()) {
      return Value.unknown();
    }
    Value value = module.isRoot() ? rootValues.apply(variable) : input(module, variable);
    variable.validations().forEach(rule -> validations.add(() -> validate(module, variable, rule)));
    return value;
  }

  private Value input(ModulePath module, VariableConfig variable) {
    ModuleCall call =
        requireNonNull(requireNonNull(modules.get(module.parent())).calls().get(module.name()));
    return Optional.ofNullable(call.inputs().get(variable.name()))
        .map(Attribute::expression)
        .map(
            given ->
                variable
                    .type()
                    .convert(
                        in(module.parent()).evaluate(given),
                        "The value of variable \"" + variable.name() + "\"",
                        given.range()))
        .filter(value -> variable.nullable() || !value.isNull())
        .or(variable::defaultValue)
        .orElse(Value.unknown());
  }

  /** So that nothing is fetched from a source that a rule forbids. The plan judges the rest. */
  private void validate(ModulePath module, VariableConfig variable, Condition rule) {
    Value holds = in(module).evaluate(rule.condition(), Type.BOOL);
    if (holds.isPresent() && !holds.asBool()) {
      Value message = in(module).evaluate(rule.errorMessage(), Type.STRING);
      throw DiagnosticsException.error(
          "validation-failed",
          "Variable \"%s\" fails its validation".formatted(variable.name()),
          message.isPresent() && !message.isMarked()
              ? message.asString().strip()
              : "Its error_message cannot be shown.",
          rule.condition().range());
    }
  }
}
