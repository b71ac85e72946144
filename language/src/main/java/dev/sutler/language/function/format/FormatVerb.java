package dev.sutler.language.function.format;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Notation;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One verb of a format, such as {@code %-8.2[1]f}.
 *
 * @param precision -1 if none is given
 * @param argument the position of the verb's value among the call's arguments
 * @param end where in the format the verb ends
 */
public record FormatVerb(
    String flags, int width, int precision, int argument, char letter, int end) {
  private static final Pattern SYNTAX =
      Pattern.compile(
          "%([0#+ -]*+)(\\d{1,9})?(\\.\\d{0,9})?(?:\\[([1-9]\\d{0,8})])?([vtbdoxXeEfgGsq])");

  public static FormatVerb parse(String format, int start, int nextArgument) {
    Matcher verb = SYNTAX.matcher(format).region(start, format.length());
    if (!verb.lookingAt()) {
      throw new ArgumentException(
          0, "the % at offset " + start + " starts no valid verb; write %% for a percent sign");
    }
    int width = verb.group(2) == null ? 0 : Integer.parseInt(verb.group(2));
    int precision = verb.group(3) == null ? -1 : Integer.parseInt("0" + verb.group(3).substring(1));
    Limits.checkLength(width);
    int argument = verb.group(4) == null ? nextArgument : Integer.parseInt(verb.group(4));
    return new FormatVerb(
        verb.group(1), width, precision, argument, verb.group(5).charAt(0), verb.end());
  }

  public String apply(Value value) {
    if (value.isNull() && letter != 'v') {
      throw new ValueException("null can only be formatted with %v");
    }
    return switch (letter) {
      case 'v' -> pad(natural(value));
      case 't' -> String.valueOf(Conversion.convert(value, Type.BOOL).asBool());
      case 's' -> pad(shortened(value));
      case 'q' -> pad(JsonText.write(Value.of(shortened(value))));
      case 'b', 'd', 'o', 'x', 'X' ->
          integer(Conversion.convert(value, Type.NUMBER).asBigInteger());
      default -> fraction(Conversion.convert(value, Type.NUMBER).asReal());
    };
  }

  private String natural(Value value) {
    if (has('#') || value.isNull()) {
      return JsonText.write(value);
    }
    if (value.type().equals(Type.NUMBER)) {
      Real number = value.asReal();
      return number.isInfinite()
          ? number.toString()
          : (number.hasMinusSign() ? "-" : "") + Notation.general(number.abs(), -1);
    }
    return value.type().equals(Type.STRING) ? value.asString() : JsonText.write(value);
  }

  private String shortened(Value value) {
    String text = Conversion.convert(value, Type.STRING).asString();
    if (precision <= 0) {
      return text;
    }
    Graphemes characters = new Graphemes(text);
    return characters.slice(0, Math.min(precision, characters.count()));
  }

  private String integer(BigInteger number) {
    checkDigits();
    if (precision == 0 && number.signum() == 0) {
      return "";
    }
    String digits =
        number.abs().toString(letter == 'b' ? 2 : letter == 'o' ? 8 : letter == 'd' ? 10 : 16);
    String base = !has('#') || letter == 'd' ? "" : letter == 'o' ? "0" : "0" + letter;
    String filled = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    return padNumber(sign(number.signum() < 0) + base, cased(filled), precision < 0 && !has('-'));
  }

  private String fraction(Real number) {
    checkDigits();
    if (number.isInfinite()) {
      return padNumber(number.hasMinusSign() ? "-" : has(' ') ? " " : "+", "Inf", false);
    }
    int places = precision < 0 ? 6 : precision;
    String digits =
        switch (letter) {
          case 'f' -> Notation.fixed(number.abs().exact(), places);
          case 'e', 'E' -> Notation.scientific(number.abs().exact(), places);
          default -> Notation.general(number.abs(), precision);
        };
    return padNumber(sign(number.hasMinusSign()), cased(digits), true);
  }

  /** Terraform has the same bound for a number's verb. */
  private void checkDigits() {
    Limits.check(precision, 1_000_000, "digits for one verb");
  }

  private String cased(String digits) {
    return Character.isUpperCase(letter) ? digits.toUpperCase(Locale.ROOT) : digits;
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private String padNumber(String lead, String digits, boolean zerosAllowed) {
    int gap = Math.max(0, width - lead.length() - digits.length());
    return has('0') && zerosAllowed
        ? lead + "0".repeat(gap) + digits
        : align(lead + digits, " ".repeat(gap));
  }

  private String pad(String text) {
    int gap = width == 0 ? 0 : Math.max(0, width - new Graphemes(text).count());
    return align(text, (has('0') ? "0" : " ").repeat(gap));
  }

  private String align(String text, String padding) {
    return has('-') ? text + padding : padding + text;
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }
}
