package dev.sutler.language.function;

import java.math.BigDecimal;
import java.util.Locale;
import java.math.MathContext;
import dev.sutler.language.value.Real;
import java.math.RoundingMode;

/** The digits of {@code %f}, {@code %e} and {@code %g}, for numbers that are not negative. */
final class Notation {
  private Notation() {}

  static String fixed(BigDecimal number, int places) {
    return number.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
  }

  static String scientific(BigDecimal number, int places) {
    BigDecimal rounded = round(number, places + 1);
    int exponent = exponent(rounded);
    return fixed(rounded.scaleByPowerOfTen(-exponent), places) + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  /** Whichever form suits the size, with the given number of digits or, for -1, those needed. */
  static String general(Real number, int precision) {
    int limit = precision < 0 ? 6 : Math.max(1, precision);
    BigDecimal rounded = (precision < 0 ? number.toBigDecimal() : round(number.exact(), limit)).stripTrailingZeros();
    int exponent = exponent(rounded);
    return exponent < -4 || exponent >= limit ? scientific(rounded, rounded.precision() - 1) : rounded.toPlainString();
  }

  private static BigDecimal round(BigDecimal number, int digits) {
    return number.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal number) {
    return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
  }
}
