package dev.sutler.language.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as Terraform has it: a binary float that carries its own precision. Numbers read from
 * text have 512 bits, counts 64 and results of floating-point functions 53; an operation keeps the
 * larger precision of its operands, which decides how many digits {@code 1 / 3} shows.
 */
public final class Real implements Comparable<Real> {
  static final int FULL_PRECISION = 512;
  private static final int MAX_DECIMAL_EXPONENT = 20_000;
  private static final int MAX_BINARY_EXPONENT = 66_000;
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final Pattern POWER_OF_TWO = Pattern.compile("([+-]?[\\d.]++)[pP]([+-]?\\d{1,9})");
  private static final Pattern INFINITY = Pattern.compile("[+-]?[iI]nf");

  // A finite number is mantissa * 2^exponent. The sign is kept apart for -0 and -Inf.
  private final BigInteger mantissa;
  private final int exponent;
  private final int precision;
  private final boolean negative;
  private final boolean infinite;

  private Real(
      BigInteger mantissa, int exponent, int precision, boolean negative, boolean infinite) {
    this.mantissa = mantissa;
    this.exponent = exponent;
    this.precision = precision;
    this.negative = negative;
    this.infinite = infinite;
  }

  public static Real of(long count) {
    return rounded(BigInteger.valueOf(count), 0, Long.SIZE);
  }

  /** The integer exactly, however long. */
  public static Real of(BigInteger integer) {
    return rounded(integer, 0, Math.max(Long.SIZE, integer.abs().bitLength()));
  }

  public static Real of(BigDecimal decimal) {
    return nearest(decimal, FULL_PRECISION);
  }

  public static Real ofDouble(double number) {
    if (Double.isNaN(number)) {
      throw undefined();
    }
    if (number == 0) {
      return zero(Math.copySign(1, number) < 0, 53);
    }
    return Double.isInfinite(number) ? infinity(number < 0) : nearest(new BigDecimal(number), 53);
  }

  /** Reads decimal notation; empty if the text is no number. */
  public static Optional<Real> parse(String text) {
    return parse(text, FULL_PRECISION);
  }

  static Optional<Real> parse(String text, int precision) {
    if (INFINITY.matcher(text).matches()) {
      return Optional.of(infinity(text.startsWith("-")));
    }
    if (!DECIMAL.matcher(text).matches()) {
      Matcher scaled = POWER_OF_TWO.matcher(text);
      return scaled.matches()
          ? parse(scaled.group(1), precision)
              .map(
                  number ->
                      rounded(
                          number.mantissa,
                          number.exponent + Integer.parseInt(scaled.group(2)),
                          precision))
          : Optional.empty();
    }
    Limits.check(text.length(), 2L * MAX_DECIMAL_EXPONENT, "digits in a number");
    try {
      Real number = nearest(new BigDecimal(text), precision);
      return Optional.of(number.signum() == 0 ? zero(text.startsWith("-"), precision) : number);
    } catch (NumberFormatException exponentPastInt) {
      return Optional.empty();
    }
  }

  public Real add(Real other) {
    if (infinite || other.infinite) {
      return ofDouble(sketch() + other.sketch());
    }
    int shared = Math.min(exponent, other.exponent);
    BigInteger sum = scaledTo(shared).add(other.scaledTo(shared));
    int bits = Math.max(precision, other.precision);
    return sum.signum() == 0 ? zero(negative && other.negative, bits) : rounded(sum, shared, bits);
  }

  public Real subtract(Real other) {
    return add(other.negate());
  }

  /** A product takes as many more bits as it needs to be exact, up to the full precision. */
  public Real multiply(Real other) {
    if (infinite || other.infinite) {
      return ofDouble(sketch() * other.sketch());
    }
    Real product =
        rounded(mantissa.multiply(other.mantissa), exponent + other.exponent, FULL_PRECISION);
    int bits = Math.max(Math.max(precision, other.precision), product.mantissa.abs().bitLength());
    return new Real(product.mantissa, product.exponent, bits, negative != other.negative, false);
  }

  public Real divide(Real other) {
    int bits = Math.max(precision, other.precision);
    if (infinite || other.signum() == 0) {
      return ofDouble(sketch() / other.sketch());
    }
    return signum() == 0 || other.infinite
        ? zero(negative != other.negative, bits)
        : quotient(mantissa, other.mantissa, exponent - other.exponent, bits);
  }

  /** The remainder with the sign of this number. Dividing by zero leaves all of it. */
  public Real remainder(Real other) {
    if (infinite || other.infinite) {
      return multiply(other);
    }
    if (other.signum() == 0) {
      return this;
    }
    Real times = rounded(divide(other).toBigInteger(), 0, precision);
    Real taken =
        rounded(
            other.mantissa.multiply(times.mantissa), other.exponent + times.exponent, precision);
    return subtract(taken);
  }

  public Real negate() {
    return new Real(mantissa.negate(), exponent, precision, !negative, infinite);
  }

  public Real abs() {
    return negative ? negate() : this;
  }

  public Real floor() {
    return infinite ? this : rounded(mantissa.shiftLeft(exponent), 0, precision);
  }

  public Real ceiling() {
    return infinite ? this : rounded(mantissa.negate().shiftLeft(exponent).negate(), 0, precision);
  }

  public int signum() {
    return mantissa.signum();
  }

  /** True also for negative zero. */
  public boolean hasMinusSign() {
    return negative;
  }

  public boolean isInfinite() {
    return infinite;
  }

  public boolean isWhole() {
    return !infinite && exponent >= 0;
  }

  /** The whole part. */
  public BigInteger toBigInteger() {
    requireFinite();
    BigInteger whole = mantissa.abs().shiftLeft(exponent);
    return negative ? whole.negate() : whole;
  }

  /** With the digits that the language shows. */
  public BigDecimal toBigDecimal() {
    int bits = mantissa.abs().bitLength();
    if (isWhole() && bits + exponent <= precision) {
      return new BigDecimal(toBigInteger());
    }
    BigDecimal slack = exact(BigInteger.ONE, exponent + bits - precision - 1);
    BigDecimal size =
        ShortestDecimal.of(exact().abs(), slack, bits < precision).stripTrailingZeros();
    BigDecimal plain = size.setScale(Math.max(0, size.scale()), RoundingMode.UNNECESSARY);
    return negative ? plain.negate() : plain;
  }

  /** Text that reads back as this very number at its precision: what it shows, if that does. */
  String toLosslessString() {
    String shown = toString();
    return parse(shown, precision).orElseThrow().compareTo(this) == 0
        ? shown
        : exact().toPlainString();
  }

  /** Every digit of the binary fraction. */
  public BigDecimal exact() {
    requireFinite();
    return exact(mantissa, exponent);
  }

  private static BigDecimal exact(BigInteger mantissa, int exponent) {
    return exponent >= 0
        ? new BigDecimal(mantissa.shiftLeft(exponent))
        : new BigDecimal(mantissa.multiply(BigInteger.valueOf(5).pow(-exponent)), -exponent);
  }

  public double toDouble() {
    return infinite || signum() == 0 ? sketch() : exact().doubleValue();
  }

  int precision() {
    return precision;
  }

  @Override
  public int compareTo(Real other) {
    if (infinite || other.infinite) {
      return Double.compare(sketch(), other.sketch());
    }
    int shared = Math.min(exponent, other.exponent);
    return scaledTo(shared).compareTo(other.scaledTo(shared));
  }

  /** Fractions are equal when they print alike, whatever their precision. */
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Real other
        && ((isWhole() || other.isWhole())
            ? compareTo(other) == 0
            : toString().equals(other.toString()));
  }

  @Override
  public int hashCode() {
    return isWhole() ? 31 * mantissa.hashCode() + exponent : toString().hashCode();
  }

  /** Plain decimal notation, never with an exponent. */
  @Override
  public String toString() {
    if (infinite) {
      return negative ? "-Inf" : "+Inf";
    }
    return negative && signum() == 0 ? "-0" : toBigDecimal().toPlainString();
  }

  /** A double with the same sign, and zero or infinite if this is: enough for the edge cases. */
  private double sketch() {
    return Math.copySign(infinite ? Double.POSITIVE_INFINITY : signum(), negative ? -1.0 : 1.0);
  }

  private BigInteger scaledTo(int smallerExponent) {
    return mantissa.shiftLeft(exponent - smallerExponent);
  }

  private void requireFinite() {
    if (infinite) {
      throw new ValueException("a finite number is needed, but this one is infinite");
    }
  }

  private static ValueException undefined() {
    return new ValueException("the result is not a defined number");
  }

  private static Real zero(boolean negative, int precision) {
    return new Real(BigInteger.ZERO, 0, precision, negative, false);
  }

  private static Real infinity(boolean negative) {
    return new Real(BigInteger.valueOf(negative ? -1 : 1), 0, 53, negative, true);
  }

  private static Real nearest(BigDecimal decimal, int precision) {
    long magnitude = Math.abs((long) decimal.precision() - decimal.scale());
    Limits.check(magnitude, MAX_DECIMAL_EXPONENT, "digits in a number");
    return decimal.scale() <= 0
        ? rounded(decimal.toBigInteger(), 0, precision)
        : quotient(decimal.unscaledValue(), BigInteger.TEN.pow(decimal.scale()), 0, precision);
  }

  private static Real quotient(BigInteger top, BigInteger bottom, int exponent, int precision) {
    int shift = Math.max(0, precision + 3 + bottom.bitLength() - top.bitLength());
    BigInteger[] division = top.abs().shiftLeft(shift).divideAndRemainder(bottom.abs());
    // The lowest bit stands for the remainder, so that an inexact result is never taken for a tie.
    BigInteger bits = division[1].signum() == 0 ? division[0] : division[0].setBit(0);
    return rounded(
        top.signum() == bottom.signum() ? bits : bits.negate(), exponent - shift, precision);
  }

  /** Rounds half to even, and leaves the mantissa odd so that each number has one form. */
  private static Real rounded(BigInteger mantissa, int exponent, int precision) {
    if (mantissa.signum() == 0) {
      return zero(false, precision);
    }
    BigInteger bits = mantissa.abs();
    int dropped = Math.max(0, bits.bitLength() - precision);
    if (dropped > 0) {
      boolean half = bits.testBit(dropped - 1);
      boolean up = half && (bits.getLowestSetBit() < dropped - 1 || bits.testBit(dropped));
      bits = bits.shiftRight(dropped).add(up ? BigInteger.ONE : BigInteger.ZERO);
    }
    int zeros = bits.getLowestSetBit();
    Limits.check(
        Math.abs(exponent + dropped + bits.bitLength()),
        MAX_BINARY_EXPONENT,
        "binary digits in a number");
    bits = bits.shiftRight(zeros);
    boolean negative = mantissa.signum() < 0;
    return new Real(
        negative ? bits.negate() : bits, exponent + dropped + zeros, precision, negative, false);
  }
}
