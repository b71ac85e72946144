package dev.sutler.language.scope;

import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;

/** What becomes of a value as it enters a module by a variable, or leaves it by an output. */
final class Boundary {
  private Boundary() {}

  /** The value of a called module's variable. {@code caller} evaluates the call's arguments. */
  static Value input(
      ModuleInstance module, ModuleCall call, VariableConfig variable, Evaluator caller) {
    Attribute input = call.inputs().get(variable.name());
    if (input == null) {
      return variable.defaultValue().orElseThrow();
    }
    SourceRange range = input.expression().range();
    Value given = caller.evaluate(input.expression());
    String name = "variable \"" + variable.name() + "\"" + Conditions.of(module);
    if (!variable.ephemeral()) {
      Ephemerals.requireNone(given, name + " does not have ephemeral = true", range);
    }
    if (given.isNull() && !variable.nullable()) {
      return variable
          .defaultValue()
          .orElseThrow(
              () ->
                  DiagnosticsException.error(
                      "invalid-value",
                      "Unsuitable value",
                      "The %s is not nullable and has no default. Give it a value that is not null."
                          .formatted(name),
                      range));
    }
    try {
      return variable.type().convert(variable.marked(given), "The value of " + name, range);
    } catch (DiagnosticsException e) {
      throw variable.isSecret() ? e.withoutSourceLines() : e;
    }
  }

  /** The value of an output, with the marks that it gives. */
  static Value output(ModuleInstance module, OutputConfig output, Evaluator evaluator) {
    SourceRange range = output.value().range();
    String name = "output \"" + output.name() + "\"" + Conditions.of(module);
    Value value =
        output.type().convert(evaluator.evaluate(output.value()), "The value of " + name, range);
    if (!output.ephemeral()) {
      Ephemerals.requireNone(
          value,
          name + (module.isRoot() ? " is stored" : " does not have ephemeral = true"),
          range);
    }
    return output.marked(value);
  }

  /** At the root, only a sensitive output may hold a secret. */
  static Value published(OutputConfig output, Value value) {
    if (!output.sensitive() && value.contains(Mark.SENSITIVE)) {
      throw DiagnosticsException.error(
          "sensitive-output",
          "Output would show a sensitive value",
          "Add sensitive = true to output \"%s\", or wrap the value in nonsensitive() if it may be shown."
              .formatted(output.name()),
          output.range());
    }
    return value;
  }
}
