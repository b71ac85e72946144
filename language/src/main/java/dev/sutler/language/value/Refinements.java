package dev.sutler.language.value;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What is already certain about an unknown value.
 *
 * @param notNull it will not be null
 * @param prefix what a string will start with
 * @param minLength the fewest elements a collection will have
 * @param maxLength the most elements a collection will have
 * @param range where a number will lie
 */
public record Refinements(
    boolean notNull, String prefix, int minLength, int maxLength, NumberRange range) {
  public static final Refinements NONE =
      new Refinements(false, "", 0, Integer.MAX_VALUE, NumberRange.ANY);
  public static final Refinements NOT_NULL =
      new Refinements(true, "", 0, Integer.MAX_VALUE, NumberRange.ANY);
  private static final String NEVER_COMBINING = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";

  public Refinements withPrefix(String text) {
    return new Refinements(notNull, text, minLength, maxLength, range);
  }

  public Refinements withLength(int min, int max) {
    return new Refinements(notNull, prefix, min, max, range);
  }

  public Refinements withRange(NumberRange numbers) {
    return new Refinements(notNull, prefix, minLength, maxLength, numbers);
  }

  /** For a string that starts with this text, less a last character that could still combine. */
  public static Refinements startingWith(String text) {
    String start = Text.normalize(text);
    return NOT_NULL.withPrefix(
        start.isEmpty() || NEVER_COMBINING.indexOf(start.charAt(start.length() - 1)) >= 0
            ? start
            : start.substring(0, start.offsetByCodePoints(start.length(), -1)));
  }

  /** Only what stays true when the value changes its type. */
  public Refinements nullnessOnly() {
    return notNull ? NOT_NULL : NONE;
  }

  /**
   * An unknown of the type, or a known value if these facts settle a number or a collection's
   * shape.
   */
  public Value toValue(Type type) {
    if (notNull && type.equals(Type.NUMBER) && range.min().equals(range.max())) {
      return Value.of(range.min());
    }
    if (notNull && minLength == maxLength && type instanceof Type.CollectionOf collection) {
      Type element = collection.element();
      List<Value> parts = Collections.nCopies(minLength, Value.unknown(element));
      if (type instanceof Type.ListOf) {
        return Value.list(element, parts);
      }
      if (type instanceof Type.SetOf && minLength <= 1) {
        return Value.set(element, parts);
      }
      if (minLength == 0) {
        return Value.map(element, Map.of());
      }
    }
    return Value.unknown(type, this);
  }
}
