package dev.sutler.language.scope;

import dev.sutler.language.config.VariableConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;

/** Checks a variable's validation blocks. A condition that is not known yet passes for now. */
final class VariableRules {
  private VariableRules() {}

  static void check(VariableConfig variable, Evaluator evaluator, Diagnostics diagnostics) {
    variable
        .validations()
        .forEach(rule -> diagnostics.collect(() -> check(variable.name(), rule, evaluator)));
  }

  private static void check(String name, VariableConfig.Validation rule, Evaluator evaluator) {
    Value holds = evaluator.evaluate(rule.condition(), Type.BOOL);
    Value message = evaluator.evaluate(rule.errorMessage(), Type.STRING);
    if (holds.isNull()) {
      throw DiagnosticsException.error(
          "invalid-validation",
          "Condition is null",
          "A condition must be true or false.",
          rule.condition().range());
    }
    if (holds.isKnown() && !holds.asBool()) {
      throw DiagnosticsException.error(
          "validation-failed",
          "Variable \"" + name + "\" fails its validation",
          explain(message),
          rule.condition().range());
    }
  }

  private static String explain(Value message) {
    if (message.isMarked()) {
      return "Its error_message holds a sensitive value, so it is not shown.";
    }
    return message.isPresent()
        ? message.asString().strip()
        : "Its error_message is null or not known yet.";
  }
}
