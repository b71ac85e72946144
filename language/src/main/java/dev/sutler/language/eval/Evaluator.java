package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.Map;

/**
 * Evaluates expressions as Terraform does. Thread-safe if its scope is.
 *
 * <p>Mistakes are thrown together as a {@link DiagnosticsException}, and never show a marked value.
 */
public final class Evaluator {
  /**
   * The code of the error for passing one of the {@code Limits}, which {@code try} lets through.
   */
  public static final String TOO_LARGE = "too-large";

  /** The code of the error for {@link Functions.Unsupported}, which {@code try} lets through. */
  public static final String UNSUPPORTED_FUNCTION = "unsupported-function";

  private final Scope scope;
  private final Functions functions;

  public Evaluator(Scope scope, Functions functions) {
    this.scope = scope;
    this.functions = functions;
  }

  /** For literals and operations on them: no reference and no call. */
  public static Evaluator constants() {
    return new Evaluator(Scope.EMPTY, Functions.NONE);
  }

  /** An evaluator in which these root names hide those of this one's scope. */
  public Evaluator with(Map<String, Value> names) {
    return new Evaluator(Scope.binding(names, scope), functions);
  }

  public Value evaluate(Expression expression) {
    EvaluationErrors problems = new EvaluationErrors();
    Value value = new Evaluation(scope, functions, problems).evaluate(expression);
    problems.throwIfAny();
    return value;
  }

  /** Evaluates and converts. The result may still be null, unknown or marked. */
  public Value evaluate(Expression expression, Type type) {
    Value value = evaluate(expression);
    try {
      return Conversion.convert(value, type);
    } catch (ValueException failure) {
      throw DiagnosticsException.error(
          "wrong-type",
          "Value of the wrong type",
          EvaluationErrors.sentence(failure),
          expression.range());
    }
  }
}
