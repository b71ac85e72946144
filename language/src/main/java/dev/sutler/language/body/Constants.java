package dev.sutler.language.body;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;

/** Expressions that are read before anything else has a value. */
public final class Constants {
  private Constants() {}

  /** Evaluates an expression that may use neither references nor functions. */
  public static Value evaluate(Expression expression) {
    return Evaluator.constants().evaluate(expression);
  }

  /** Evaluates a setting, which has the given type and is not null. */
  public static Value evaluate(Expression expression, Type type, String subject) {
    Value value =
        TypeConstraint.of(type).convert(evaluate(expression), subject, expression.range());
    if (value.isNull()) {
      throw DiagnosticsException.error(
          "invalid-value",
          "Unsuitable value",
          subject + " cannot be null. Give it a value, or leave it out.",
          expression.range());
    }
    return value;
  }

  /** The word that an expression is, bare or quoted, or "" if it is anything else. */
  public static String word(Expression expression) {
    if (expression instanceof Expression.StringLiteral quoted) {
      return quoted.value();
    }
    return expression instanceof Expression.Variable bare ? bare.name() : "";
  }

  /**
   * Configurations from before Terraform 0.12 put references in quotes, which is still accepted.
   */
  public static Expression unquoted(Expression reference) {
    SourceRange range = reference.range();
    return reference instanceof Expression.StringLiteral quoted
        ? Parser.parseExpression(new SourceFile(range.file().name(), quoted.value(), range.line()))
        : reference;
  }
}
