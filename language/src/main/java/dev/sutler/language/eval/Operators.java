package dev.sutler.language.eval;

import dev.sutler.language.syntax.BinaryOperator;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.UnaryOperator;
import dev.sutler.language.value.Equality;
import dev.sutler.language.value.NumberRange;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Unification;
import dev.sutler.language.value.Value;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;

/** Arithmetic, comparison and logic. */
record Operators(Evaluation evaluation, EvaluationErrors problems) {

  Value unary(Expression.Unary expression) {
    Type type = expression.operator() == UnaryOperator.NOT ? Type.BOOL : Type.NUMBER;
    Value operand = operand(expression.operand(), type);
    if (!operand.isKnown()) {
      return Value.unknown(type, Refinements.NOT_NULL).withMarks(operand.marks());
    }
    return (type.equals(Type.BOOL)
            ? Value.of(!operand.asBool())
            : Value.of(operand.asReal().negate()))
        .withMarks(operand.marks());
  }

  Value binary(Expression.Binary expression) {
    return switch (expression.operator()) {
      case OR -> logic(expression, true);
      case AND -> logic(expression, false);
      case EQUAL, NOT_EQUAL -> equality(expression);
      case LESS -> comparison(expression, order -> order < 0);
      case LESS_OR_EQUAL -> comparison(expression, order -> order <= 0);
      case GREATER -> comparison(expression, order -> order > 0);
      case GREATER_OR_EQUAL -> comparison(expression, order -> order >= 0);
      case ADD -> arithmetic(expression, Real::add);
      case SUBTRACT -> arithmetic(expression, Real::subtract);
      case MULTIPLY -> arithmetic(expression, Real::multiply);
      case DIVIDE -> arithmetic(expression, Real::divide);
      case MODULO -> arithmetic(expression, Real::remainder);
    };
  }

  private Value equality(Expression.Binary expression) {
    Value equal =
        Equality.of(
            evaluation.evaluate(expression.left()), evaluation.evaluate(expression.right()));
    return expression.operator() == BinaryOperator.EQUAL || !equal.isKnown()
        ? equal
        : Value.of(!equal.asBool()).withMarks(equal.marks());
  }

  /** Ranges that do not meet settle the answer before the numbers are known. */
  private Value comparison(Expression.Binary expression, IntPredicate holds) {
    Value left = operand(expression.left(), Type.NUMBER);
    Value right = operand(expression.right(), Type.NUMBER);
    NumberRange ours = left.refinements().range();
    NumberRange theirs = right.refinements().range();
    int order = ours.isBelow(theirs) ? -1 : theirs.isBelow(ours) ? 1 : 0;
    boolean bothKnown = left.isKnown() && right.isKnown();
    // Of <= and >=, Terraform also wants equality ruled out, which takes one known side.
    boolean settled =
        order != 0 && (holds.test(order) || !holds.test(0) || left.isKnown() || right.isKnown());
    Value value =
        bothKnown || settled
            ? Value.of(holds.test(order))
            : Value.unknown(Type.BOOL, Refinements.NOT_NULL);
    return value.withMarks(left.marks()).withMarks(right.marks());
  }

  private Value arithmetic(Expression.Binary expression, BiFunction<Real, Real, Real> operation) {
    Value left = operand(expression.left(), Type.NUMBER);
    Value right = operand(expression.right(), Type.NUMBER);
    Value value =
        left.isKnown() && right.isKnown()
            ? Value.of(operation.apply(left.asReal(), right.asReal()))
            : Value.unknown(Type.NUMBER, Refinements.NOT_NULL);
    return value.withMarks(left.marks()).withMarks(right.marks());
  }

  /**
   * Both sides are evaluated. One that settles the answer, on the left or the right, excuses the
   * other's failure, but not its being of the wrong type.
   */
  private Value logic(Expression.Binary expression, boolean settling) {
    EvaluationErrors.Attempt leftSide = evaluation.attempt(expression.left());
    EvaluationErrors.Attempt rightSide = evaluation.attempt(expression.right());
    EvaluationErrors.Attempt leftTruth =
        problems.attempt(() -> truth(leftSide.value(), expression.left()));
    EvaluationErrors.Attempt rightTruth =
        problems.attempt(() -> truth(rightSide.value(), expression.right()));
    Value left = problems.accept(leftTruth);
    Value right = problems.accept(rightTruth);
    if (leftTruth.failed() || rightTruth.failed()) {
      return Value.unknown(Type.BOOL);
    }
    Value result = Value.unknown(Type.BOOL, Refinements.NOT_NULL);
    if (settles(left, settling) || settles(right, settling)) {
      problems.accept(settles(left, settling) ? leftSide : rightSide);
      result = Value.of(settling);
    } else if (!left.isKnown() && !right.isKnown() && !leftSide.failed()) {
      // The left side may yet settle the answer, so a failure on the right has to wait.
      problems.accept(leftSide);
    } else {
      problems.require(problems.accept(leftSide), Type.BOOL, "operand", expression.left());
      problems.require(problems.accept(rightSide), Type.BOOL, "operand", expression.right());
      result = left.isPresent() && right.isPresent() ? Value.of(!settling) : result;
    }
    return result.withMarks(left.marks()).withMarks(right.marks());
  }

  /** Terraform takes null for false when it looks for a side that settles the answer. */
  private static boolean settles(Value side, boolean settling) {
    return side.isKnown() && (side.isPresent() && side.asBool()) == settling;
  }

  private Value truth(Value value, Expression where) {
    return value.isNull() && Unification.converted(value.type(), Type.BOOL).isPresent()
        ? value
        : problems.require(value, Type.BOOL, "operand", where);
  }

  private Value operand(Expression expression, Type type) {
    return problems.require(evaluation.evaluate(expression), type, "operand", expression);
  }
}
