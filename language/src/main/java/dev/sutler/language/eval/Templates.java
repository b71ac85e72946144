package dev.sutler.language.eval;

import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Set;

/** Joins the parts of templates into strings. */
final class Templates {
  private static final String NEVER_COMBINING = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";

  private final Problems problems;

  Templates(Problems problems) {
    this.problems = problems;
  }

  Joiner joiner() {
    return new Joiner();
  }

  /** One string in the making. The text before its first unknown part is kept as a prefix. */
  final class Joiner {
    private final StringBuilder text = new StringBuilder();
    private Set<Mark> marks = Set.of();
    private boolean known = true;

    void append(Value value, Expression where) {
      Value part =
          !value.isKnown() ? value : problems.require(value, Type.STRING, "template value", where);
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
              : Value.unknown(Type.STRING, Refinements.NOT_NULL.withPrefix(prefix())))
          .withMarks(marks);
    }

    /** The last character is left out if what follows could combine with it. */
    private String prefix() {
      String start = Text.normalize(text.toString());
      return start.isEmpty() || NEVER_COMBINING.indexOf(start.charAt(start.length() - 1)) >= 0
          ? start
          : start.substring(0, start.offsetByCodePoints(start.length(), -1));
    }
  }
}
