package dev.sutler.language.value;

/** The closed interval in which a number will lie. */
public record NumberRange(Real min, Real max) {
  public static final NumberRange ANY =
      new NumberRange(
          Real.ofDouble(Double.NEGATIVE_INFINITY), Real.ofDouble(Double.POSITIVE_INFINITY));

  /** Whether every number in this range is less than every one in the other. */
  public boolean isBelow(NumberRange other) {
    return max.compareTo(other.min) < 0;
  }

  /** The smallest range that holds both. */
  public NumberRange span(NumberRange other) {
    return new NumberRange(
        min.compareTo(other.min) <= 0 ? min : other.min,
        max.compareTo(other.max) >= 0 ? max : other.max);
  }
}
