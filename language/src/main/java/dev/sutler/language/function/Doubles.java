package dev.sutler.language.function;

/**
 * Powers and logarithms, rounded step by step as Terraform's are on x86-64. Java's own differ in
 * the last digit, which shows in a result's text and can tip a {@code ceil} or {@code floor}.
 */
final class Doubles {
  // ln 2 in two parts, so that a whole multiple of the first is exact. Each series has its split.
  private static final double LOG_LN2_HIGH = 0x1.62e42feep-1;
  private static final double LOG_LN2_LOW = 0x1.a39ef35793c76p-33;
  private static final double EXP_LN2_HIGH = 0x1.62e42fefa3p-1;
  private static final double EXP_LN2_LOW = 0x1.3de6af278ece6p-42;
  private static final double LOG2_E = 0x1.71547652b82fep0;

  // The minimax polynomial for ln((1 + s) / (1 - s)), by alternate terms, highest first.
  private static final double[] LOG_ODD_TERMS = {
    0x1.2f112df3e5244p-3, 0x1.7466496cb03dep-3, 0x1.2492494229359p-2, 0x1.5555555555593p-1
  };
  private static final double[] LOG_EVEN_TERMS = {
    0x1.39a09d078c69fp-3, 0x1.c71c51d8e78afp-3, 0x1.999999997fa04p-2
  };
  private static final int[] FACTORIALS = {40_320, 5040, 720, 120, 24, 6, 2, 1};
  private static final int FAR_OUT_OF_RANGE = 1 << 12;

  private Doubles() {}

  /** The fraction of the exponent goes through the logarithm, the rest by repeated squaring. */
  static double power(double base, double exponent) {
    double size = Math.abs(exponent);
    if (base == 1 || (base == -1 && Double.isInfinite(size))) {
      return 1;
    }
    if (base == 0 || Double.isInfinite(base) || size >= 0x1p63) {
      return StrictMath.pow(base, exponent);
    }
    if (size == 0.5) {
      return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);
    }
    double whole = size % 1 > 0.5 ? Math.ceil(size) : Math.floor(size);
    double result = size == whole ? 1 : exp((size - whole) * log(base));
    int resultScale = 0;
    // Powers of two are counted apart, so that nothing overflows on the way.
    int squareScale = Math.getExponent(base);
    double square = Math.scalb(base, -squareScale);
    for (long bits = (long) whole; bits > 0; bits >>= 1) {
      if (Math.abs(squareScale) > FAR_OUT_OF_RANGE) {
        return StrictMath.pow(base, exponent);
      }
      if (bits % 2 == 1) {
        result *= square;
        resultScale += squareScale;
      }
      int grown = Math.getExponent(square * square);
      square = Math.scalb(square * square, -grown);
      squareScale = 2 * squareScale + grown;
    }
    return exponent < 0 ? Math.scalb(1 / result, -resultScale) : Math.scalb(result, resultScale);
  }

  /** The natural logarithm. */
  static double log(double number) {
    if (number < Double.MIN_NORMAL || Double.isInfinite(number)) {
      return StrictMath.log(number);
    }
    int twos = Math.getExponent(number);
    twos += Math.scalb(number, -twos) < Math.sqrt(2) ? 0 : 1;
    double excess = Math.scalb(number, -twos) - 1;
    double ratio = excess / (2 + excess);
    double squared = ratio * ratio;
    double fourth = squared * squared;
    double series =
        squared * polynomial(LOG_ODD_TERMS, fourth) + fourth * polynomial(LOG_EVEN_TERMS, fourth);
    double halfSquare = 0.5 * excess * excess;
    double correction = ratio * (halfSquare + series) + twos * LOG_LN2_LOW;
    return twos * LOG_LN2_HIGH - ((halfSquare - correction) - excess);
  }

  /** Taylor's series for a sixteenth of what whole powers of two leave, squared four times. */
  private static double exp(double number) {
    double twos = Math.rint(number * LOG2_E);
    double small = Math.fma(-twos, EXP_LN2_LOW, Math.fma(-twos, EXP_LN2_HIGH, number)) / 16;
    double series = 0;
    for (int factorial : FACTORIALS) {
      series = Math.fma(series, small, 1.0 / factorial);
    }
    double excess = series * small;
    for (int i = 0; i < 3; i++) {
      excess *= excess + 2;
    }
    return Math.scalb(Math.fma(excess, excess + 2, 1), (int) twos);
  }

  private static double polynomial(double[] terms, double at) {
    double sum = 0;
    for (double term : terms) {
      sum = sum * at + term;
    }
    return sum;
  }
}
