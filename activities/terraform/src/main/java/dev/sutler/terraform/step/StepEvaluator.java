package dev.sutler.terraform.step;

import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepContent;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Checks and evaluates the arguments of provisioners. */
public final class StepEvaluator {
  private StepEvaluator() {}

  /** A step, and whether a secret other than its connection's credentials went into it. */
  public record Evaluated(Step step, boolean usesSecret) {}

  /** Reports what is wrong whatever the unknowns turn out to be. */
  public static void validate(StepDefinition definition, StepScope scope, Diagnostics diagnostics) {
    StepArguments arguments = new StepArguments(definition);
    definition
        .arguments()
        .forEach(
            (name, expression) ->
                diagnostics.collect(() -> arguments.put(name, scope.evaluate(expression))));
    arguments.checkTogether(diagnostics);
  }

  /**
   * Checks a step's settings before anything is created for it, and returns its attempts as far as
   * they are known. What it runs is left alone, as that may read files that are yet to be written.
   */
  public static int checkSettings(
      StepDefinition definition, StepScope scope, Diagnostics diagnostics) {
    StepArguments arguments = new StepArguments(definition);
    definition
        .arguments()
        .forEach(
            (name, expression) -> {
              if (StepParameters.isSetting(definition.type(), name)) {
                new Diagnostics()
                    .attempt(() -> scope.evaluate(expression))
                    .ifPresent(value -> diagnostics.collect(() -> arguments.put(name, value)));
              }
            });
    arguments.checkTogether(diagnostics);
    return arguments.retry().attempts();
  }

  /** Whether the step is known to be the one that was recorded with this digest. */
  public static boolean wouldHaveDigest(StepDefinition definition, StepScope scope, String digest) {
    BiFunction<String, Expression, SecretTrace.Traced> withoutCredentials =
        (name, expression) ->
            new SecretTrace.Traced(
                ConnectionParameters.isCredential(name)
                    ? Value.ofNull()
                    : scope.evaluate(expression),
                List.of());
    return new Diagnostics()
        .attempt(() -> evaluate(definition, withoutCredentials, StepContent.LocalPath::new))
        .filter(evaluated -> StepDigest.matches(digest, evaluated.step().action(), scope.folder()))
        .isPresent();
  }

  /**
   * Evaluates a creation step.
   *
   * @throws DiagnosticsException if an argument is mistaken or not known
   */
  public static Evaluated evaluate(StepDefinition definition, StepScope scope) {
    return evaluate(
        definition,
        (name, expression) -> SecretTrace.evaluate(expression, scope),
        StepContent.LocalPath::new);
  }

  static Evaluated evaluate(
      StepDefinition definition,
      BiFunction<String, Expression, SecretTrace.Traced> valueOf,
      Function<String, StepContent> local) {
    Diagnostics diagnostics = new Diagnostics();
    StepArguments arguments = new StepArguments(definition, local);
    Set<String> secrets = new LinkedHashSet<>();
    boolean usesSecret = false;
    for (Map.Entry<String, Expression> argument : definition.arguments().entrySet()) {
      String name = argument.getKey();
      SecretTrace.Traced traced =
          diagnostics.attempt(() -> valueOf.apply(name, argument.getValue())).orElse(null);
      if (traced != null) {
        diagnostics.collect(() -> arguments.put(name, known(traced.value(), argument.getValue())));
        secrets.addAll(traced.secrets());
        usesSecret |=
            !ConnectionParameters.isCredential(name)
                && !name.equals(StepParameters.TRIGGERS.name())
                && !(traced.secrets().isEmpty() && traced.value().deepMarks().isEmpty());
      }
    }
    arguments.checkTogether(diagnostics);
    diagnostics.throwIfErrors();
    return new Evaluated(arguments.toStep(secrets), usesSecret);
  }

  private static Value known(Value value, Expression expression) {
    if (!value.isWhollyKnown()) {
      throw DiagnosticsException.error(
          "unknown-value",
          "Value not known",
          "The step needs this now, but it refers to something that does not exist at this point.",
          expression.range());
    }
    return value;
  }
}
