package dev.sutler.language.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * The digits that Terraform shows of a number: those it takes to tell the number from the two that
 * lie half a binary place away. Just below a power of two the places are finer, which this ignores,
 * so the digits do not always read back as the same number.
 */
final class ShortestDecimal {
  private ShortestDecimal() {}

  /**
   * Shortens a positive number.
   *
   * @param slack half of its last binary place
   * @param boundsCount whether a number that is exactly so far away may stand for it
   */
  static BigDecimal of(BigDecimal exact, BigDecimal slack, boolean boundsCount) {
    String own = digits(exact);
    String below = digits(exact.subtract(slack));
    String above = digits(exact.add(slack));
    for (int kept = 1; kept <= own.length(); kept++) {
      int digit = digit(own, kept);
      boolean down = digit(below, kept) != digit || (boundsCount && below.length() == kept);
      boolean up =
          digit(above, kept) != digit
              && (boundsCount || digit(above, kept) > digit + 1 || above.length() > kept);
      if (down || up) {
        RoundingMode mode =
            !up ? RoundingMode.DOWN : down ? RoundingMode.HALF_EVEN : RoundingMode.UP;
        return exact.round(new MathContext(kept, mode));
      }
    }
    return exact;
  }

  private static String digits(BigDecimal number) {
    String all = number.unscaledValue().toString();
    int end = all.length();
    while (all.charAt(end - 1) == '0') {
      end--;
    }
    return all.substring(0, end);
  }

  private static int digit(String digits, int place) {
    return place <= digits.length() ? digits.charAt(place - 1) - '0' : 0;
  }
}
