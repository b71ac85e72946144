package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.any;
import static dev.sutler.language.function.FunctionParameter.number;

import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;

/** Functions on numbers. {@code pow} and {@code log} work in double precision, the rest in full. */
final class NumberFunctions {
  private static final String DIGITS =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  private static final int MAX_DIGITS = 20_000;

  private NumberFunctions() {}

  static List<Builtin> all() {
    FunctionParameter numbers = number("numbers").times(Count.AT_LEAST_ONE);
    return List.of(
        define("abs", number("number")).returnsNumber(arguments -> arguments.real(0).abs()),
        define("ceil", number("number")).returnsNumber(arguments -> arguments.real(0).ceiling()),
        define("floor", number("number")).returnsNumber(arguments -> arguments.real(0).floor()),
        define("signum", number("number"))
            .returnsNumber(arguments -> Real.of(Long.signum(arguments.read(0, Value::asLong)))),
        define("min", numbers)
            .returnsNumber(
                arguments -> Collections.min(arguments.all().stream().map(Value::asReal).toList())),
        define("max", numbers)
            .returnsNumber(
                arguments -> Collections.max(arguments.all().stream().map(Value::asReal).toList())),
        define("pow", number("number"), number("power"))
            .returnsNumber(
                arguments ->
                    Real.ofDouble(
                        Doubles.power(arguments.real(0).toDouble(), arguments.real(1).toDouble()))),
        define("log", number("number"), number("base"))
            .returnsNumber(
                arguments ->
                    Real.ofDouble(
                        Doubles.log(arguments.real(0).toDouble())
                            / Doubles.log(arguments.real(1).toDouble()))),
        define("sum", any("list"))
            .returnsOnceTyped(
                Type.NUMBER, arguments -> Value.of(arguments.read(0, NumberFunctions::sum))),
        define("parseint", any("string"), number("base"))
            .returnsOnceTyped(Type.NUMBER, arguments -> Value.of(parseInteger(arguments))));
  }

  private static Real sum(Value list) {
    return list.elements().stream()
        .map(element -> Conversion.convert(element, Type.NUMBER).asReal())
        .reduce(Real::add)
        .orElseThrow(() -> new ValueException("an empty list has no sum"));
  }

  /** Up to base 36 letters have no case; past it the capitals follow the small letters. */
  private static Real parseInteger(FunctionArguments arguments) {
    String text = arguments.read(0, Value::asString);
    int base = arguments.integer(1);
    arguments.require(base >= 2 && base <= DIGITS.length(), 1, "the base must be from 2 to 62");
    Limits.check(text.length(), MAX_DIGITS, "digits in a number");
    String digits = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    String problem = "the string is not a whole number in the given base";
    arguments.require(!digits.isEmpty() && Text.isAscii(digits), 0, problem);
    BigInteger number = BigInteger.ZERO;
    for (int i = 0; i < digits.length(); i++) {
      int digit =
          DIGITS.indexOf(base <= 36 ? Character.toLowerCase(digits.charAt(i)) : digits.charAt(i));
      arguments.require(digit >= 0 && digit < base, 0, problem);
      number = number.multiply(BigInteger.valueOf(base)).add(BigInteger.valueOf(digit));
    }
    return Real.of(text.startsWith("-") ? number.negate() : number);
  }
}
