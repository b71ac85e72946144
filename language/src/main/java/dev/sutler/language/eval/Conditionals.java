package dev.sutler.language.eval;

import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Unification;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code condition ? a : b}. Both branches are evaluated, since both decide the result's type and
 * marks, but only the chosen one's mistakes count.
 */
record Conditionals(Evaluation evaluation, EvaluationErrors problems) {

  Value choose(Expression.Conditional expression) {
    Value condition =
        problems.require(
            evaluation.evaluate(expression.condition()),
            Type.BOOL,
            "condition",
            expression.condition());
    EvaluationErrors.Attempt whenTrue = evaluation.attempt(expression.whenTrue());
    EvaluationErrors.Attempt whenFalse = evaluation.attempt(expression.whenFalse());
    Value first = whenTrue.value();
    Value second = whenFalse.value();
    Optional<Type> type = resultType(first, second);
    if (type.isEmpty()) {
      return problems.report(
          "inconsistent-conditional",
          "Inconsistent conditional results",
          "Both results must convert to one type, but the first is "
              + describe(first)
              + " and the second is "
              + describe(second)
              + ".",
          expression);
    }
    if (condition.isKnown() && type.get().equals(Type.list(Type.DYNAMIC))) {
      // Types alone do not tell a bare null, which cannot stand among structures, from an unknown.
      Stream.of(first, second)
          .filter(branch -> branch.isPresent() && branch.parts().stream().anyMatch(Value::isNull))
          .forEach(branch -> Conversion.convert(branch, type.get()));
    }
    Value result =
        condition.isKnown()
            ? chosen(problems.accept(condition.asBool() ? whenTrue : whenFalse), type.get())
            : either(first, second, type.get());
    return result.withMarks(condition.marks()).withMarks(first.marks()).withMarks(second.marks());
  }

  private static Optional<Type> resultType(Value first, Value second) {
    if (first.equals(Value.ofNull()) || second.equals(Value.ofNull())) {
      return Optional.of(first.equals(Value.ofNull()) ? second.type() : first.type());
    }
    if (Types.isDynamic(first.type()) || Types.isDynamic(second.type())) {
      return Optional.of(Type.DYNAMIC);
    }
    return Unification.unify(List.of(first.type(), second.type()));
  }

  /** As in Terraform, a set of unknown length becomes a list of its own element type. */
  private static Value chosen(Value branch, Type type) {
    return type instanceof Type.ListOf
            && branch.type() instanceof Type.SetOf set
            && branch.isPresent()
            && !branch.isSizeKnown()
        ? Value.unknown(Type.list(set.element()))
        : Conversion.convert(branch, type);
  }

  /** What holds whichever branch is chosen. */
  private static Value either(Value first, Value second, Type type) {
    if (first.isNull() && second.isNull()) {
      return Value.nullOf(type);
    }
    Refinements one = first.refinements();
    Refinements other = second.refinements();
    Refinements shared = one.notNull() && other.notNull() ? Refinements.NOT_NULL : Refinements.NONE;
    if (type instanceof Type.CollectionOf && first.type().equals(second.type())) {
      shared =
          shared.withLength(
              Math.min(one.minLength(), other.minLength()),
              Math.max(one.maxLength(), other.maxLength()));
    }
    if (first.type().equals(Type.NUMBER) && second.type().equals(Type.NUMBER)) {
      shared = shared.withRange(one.range().span(other.range()));
    }
    return shared.toValue(type);
  }

  private String describe(Value value) {
    boolean spelledOut =
        problems.mayShow(value)
            && value.deepMarks().isEmpty()
            && value.type().toString().length() < 200;
    return spelledOut ? value.type().toString() : Types.describe(value.type());
  }
}
