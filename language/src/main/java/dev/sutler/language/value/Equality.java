package dev.sutler.language.value;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The language's {@code ==}, which converts nothing and may not know its answer yet. */
public final class Equality {
  private Equality() {}

  /** A bool, known or not, with every mark that is in either value. */
  public static Value of(Value left, Value right) {
    return compare(left.deepUnmarked(), right.deepUnmarked())
        .map(Value::of)
        .orElseGet(() -> Value.unknown(Type.BOOL, Refinements.NOT_NULL))
        .withMarks(Marks.union(left.deepMarks(), right.deepMarks()));
  }

  private static Optional<Boolean> compare(Value left, Value right) {
    if (!left.isKnown() || !right.isKnown()) {
      return excludes(left, right) || excludes(right, left) ? Optional.of(false) : Optional.empty();
    }
    if (left.isNull() || right.isNull()) {
      return Optional.of(left.isNull() && right.isNull());
    }
    if (left.isWhollyKnown() && right.isWhollyKnown()) {
      return Optional.of(left.equals(right));
    }
    if (!left.type().equals(right.type())) {
      return conforms(left.type(), right.type()) || conforms(right.type(), left.type())
          ? Optional.empty()
          : Optional.of(false);
    }
    if (left.type() instanceof Type.SetOf || hasUndecidedPart(left) || hasUndecidedPart(right)) {
      return Optional.empty();
    }
    if (left.size() != right.size()
        || (Types.isMapping(left.type())
            && !left.attributes().keySet().equals(right.attributes().keySet()))) {
      return Optional.of(false);
    }
    Iterator<Value> others = right.parts().iterator();
    for (Value part : left.parts()) {
      Optional<Boolean> same = compare(part, others.next());
      if (!same.orElse(false)) {
        return same;
      }
    }
    return Optional.of(true);
  }

  private static boolean hasUndecidedPart(Value value) {
    return !value.isWhollyKnown() && Types.hasDynamic(value.type());
  }

  /** Whether what is certain about an unknown rules the known value out. */
  private static boolean excludes(Value unknown, Value known) {
    Refinements certain = unknown.refinements();
    if (!known.isPresent()) {
      return known.isNull() && certain.notNull();
    }
    if (!conforms(known.type(), unknown.type())) {
      return true;
    }
    Refinements actual = known.refinements();
    return !actual.prefix().startsWith(certain.prefix())
        || actual.range().isBelow(certain.range())
        || certain.range().isBelow(actual.range())
        || actual.maxLength() < certain.minLength()
        || actual.minLength() > certain.maxLength();
  }

  /** Whether the types are the same wherever the pattern is decided. */
  private static boolean conforms(Type type, Type pattern) {
    List<Type> ours = Types.members(type);
    List<Type> theirs = Types.members(pattern);
    return Types.isDynamic(pattern)
        || (Types.haveOneShape(type, pattern)
            && IntStream.range(0, ours.size()).allMatch(i -> conforms(ours.get(i), theirs.get(i))));
  }
}
