package dev.sutler.language.eval;

import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Set;

/**
 * A template's string in the making. The text before its first unknown part is kept as a prefix.
 */
final class TemplateText {
  private final EvaluationErrors problems;
  private final StringBuilder text = new StringBuilder();
  private Set<Mark> marks = Set.of();
  private boolean known = true;

  TemplateText(EvaluationErrors problems) {
    this.problems = problems;
  }

  void append(Value value, Expression where) {
    Value part =
        !value.isKnown() ? value : problems.require(value, Type.STRING, "template value", where);
    if (value.isKnown() && !part.isKnown()) {
      // Terraform goes on without the part, which shows where && or || excuses the failure.
      return;
    }
    marks = Marks.union(marks, part.marks());
    known &= part.isKnown();
    if (known) {
      Limits.checkLength((long) text.length() + part.asString().length());
      text.append(part.asString());
    }
  }

  Value result() {
    return (known
            ? Value.of(text.toString())
            : Value.unknown(Type.STRING, Refinements.startingWith(text.toString())))
        .withMarks(marks);
  }
}
