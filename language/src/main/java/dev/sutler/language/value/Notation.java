package dev.sutler.language.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** The digits of {@code %f}, {@code %e} and {@code %g}, for finite numbers. */
public final class Notation {
  private Notation() {}

  public static String fixed(BigDecimal number, int places) {
    return number.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
  }

  public static String scientific(BigDecimal number, int places) {
    BigDecimal rounded = round(number, places + 1);
    int exponent = exponent(rounded);
    return fixed(rounded.scaleByPowerOfTen(-exponent), places)
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  /** Whichever form suits the size, with the given number of digits or, for -1, those needed. */
  public static String general(Real number, int precision) {
    int limit = precision < 0 ? 6 : Math.max(1, precision);
    BigDecimal rounded =
        (precision < 0 ? number.toBigDecimal() : round(number.exact(), limit)).stripTrailingZeros();
    int exponent = exponent(rounded);
    return exponent < -4 || exponent >= limit
        ? scientific(rounded, rounded.precision() - 1)
        : rounded.toPlainString();
  }

  private static BigDecimal round(BigDecimal number, int digits) {
    return number.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal number) {
    return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
  }
}
