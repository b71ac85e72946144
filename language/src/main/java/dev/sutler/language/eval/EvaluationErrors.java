package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The mistakes met in one evaluation. A part that fails is noted here and stands as an unknown, so
 * that the rest is still checked, and so that a conditional learns the type of a failing branch.
 */
final class EvaluationErrors {
  private static final int MAX_REPORTED = 20;
  private static final int MAX_SHOWN_LENGTH = 200;

  private List<Diagnostic> found = new ArrayList<>();
  private int concealed;

  /** A result with the mistakes that were made on the way to it, which are not yet reported. */
  record Attempt(Value value, List<Diagnostic> mistakes) {
    boolean failed() {
      return !mistakes.isEmpty();
    }
  }

  /** Notes a mistake and returns the unknown that stands for the failed part. */
  Value report(String code, String summary, String detail, Expression where) {
    add(Diagnostic.error(code, summary, detail, where.range()));
    return Value.unknown();
  }

  void add(Diagnostic diagnostic) {
    if (found.size() < MAX_REPORTED) {
      found.add(diagnostic);
    }
  }

  Attempt attempt(Supplier<Value> work) {
    List<Diagnostic> outer = found;
    found = new ArrayList<>();
    try {
      Value value = work.get();
      return new Attempt(value, found);
    } finally {
      found = outer;
    }
  }

  /** Reports an attempt's mistakes after all. */
  Value accept(Attempt attempt) {
    attempt.mistakes().forEach(this::add);
    return attempt.value();
  }

  /** Marks the work's result. A failure gets no mark, which a conditional would pass on. */
  Value unlessFailed(Supplier<Value> work, Set<Mark> marks) {
    int before = found.size();
    Value value = work.get();
    return found.size() == before ? value.withMarks(marks) : value;
  }

  /** Converts to a type that is required not to be null; a failure gives an unknown of it. */
  Value require(Value value, Type type, String role, Expression where) {
    String detail = Types.describe(type) + " is needed, but this is null";
    if (!value.isNull()) {
      try {
        return Conversion.convert(value, type);
      } catch (ValueException failure) {
        detail = failure.getMessage();
      }
    }
    report("wrong-type", "Unusable " + role, "For this " + role + ", " + detail + ".", where);
    return Value.unknown(type).withMarks(value.marks());
  }

  /**
   * Runs work on the parts of a value. If it is marked they are secret, though they bear no mark.
   */
  Value inside(Value whole, Supplier<Value> work) {
    int step = whole.isMarked() ? 1 : 0;
    concealed += step;
    try {
      return work.get().withMarks(whole.marks());
    } finally {
      concealed -= step;
    }
  }

  boolean isConcealing() {
    return concealed > 0;
  }

  boolean mayShow(Value value) {
    return concealed == 0 && !value.isMarked();
  }

  /** A value for a message. */
  String show(Value value) {
    if (concealed > 0) {
      return "(hidden value)";
    }
    String text = value.toString();
    return text.length() > MAX_SHOWN_LENGTH ? text.substring(0, MAX_SHOWN_LENGTH) + "..." : text;
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw new DiagnosticsException(found.stream().distinct().toList());
    }
  }

  static String sentence(ValueException failure) {
    String clause = String.valueOf(failure.getMessage());
    return Character.toUpperCase(clause.charAt(0))
        + clause.substring(1)
        + (clause.endsWith(".") ? "" : ".");
  }
}
