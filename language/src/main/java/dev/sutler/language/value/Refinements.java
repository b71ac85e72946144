package dev.sutler.language.value;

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

  public Refinements withPrefix(String text) {
    return new Refinements(notNull, text, minLength, maxLength, range);
  }

  public Refinements withLength(int min, int max) {
    return new Refinements(notNull, prefix, min, max, range);
  }

  public Refinements withRange(NumberRange numbers) {
    return new Refinements(notNull, prefix, minLength, maxLength, numbers);
  }

  /** Only what stays true when the value changes its type. */
  public Refinements nullnessOnly() {
    return notNull ? NOT_NULL : NONE;
  }
}
