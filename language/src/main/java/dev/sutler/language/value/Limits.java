package dev.sutler.language.value;

import java.util.Locale;

/** The bounds that turn a runaway expression into an error instead of an exhausted heap. */
public final class Limits {
  /** The most characters in one string. */
  public static final int STRING_LENGTH = 64 << 20;

  /** The most elements in one collection. */
  public static final int ELEMENTS = 2_000_000;

  /** How deep collections may nest: their stored form must stay within Jackson's 1,000 levels. */
  public static final int DEPTH = 300;

  /** The most that a value may weigh when everything it shares is written out, about in bytes. */
  private static final long WEIGHT = 1L << 29;

  private Limits() {}

  /** A limit was passed. It says nothing of whether the expression is right. */
  public static final class Exceeded extends ValueException {
    private static final long serialVersionUID = 1L;

    public Exceeded(String problem) {
      super(problem);
    }
  }

  /** Call before building a string of this length. */
  public static void checkLength(long characters) {
    check(characters, STRING_LENGTH, "characters in a string");
  }

  /** Call before building a collection of this size. */
  public static void checkElements(long elements) {
    check(elements, ELEMENTS, "elements in a collection");
  }

  /** Call with the summed {@link Value#weight()} while gathering the parts of a value. */
  public static void checkWeight(long weight) {
    check(weight, WEIGHT, "bytes in a value");
  }

  public static void checkDepth(int depth) {
    check(depth, DEPTH, "levels of nesting");
  }

  /** Refuses an amount above the limit, saying what is counted. */
  public static void check(long amount, long limit, String counted) {
    if (amount > limit) {
      throw new Exceeded(
          String.format(Locale.ROOT, "the result would pass the limit of %,d %s", limit, counted));
    }
  }
}
