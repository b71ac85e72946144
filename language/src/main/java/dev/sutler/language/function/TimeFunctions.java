package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.function.format.DateLayout;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Timestamps in RFC 3339, and durations such as {@code 1h30m}. */
final class TimeFunctions {
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?)(?:(?<=\\.\\d{9})\\d+)?(Z|[+-]\\d\\d:\\d\\d)");
  private static final Pattern DURATION_PART =
      Pattern.compile("(\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(ns|[uµμ]s|ms|s|m|h)");

  private TimeFunctions() {}

  static List<Builtin> all(FunctionContext context) {
    return List.of(
        define("timestamp")
            .returns(
                Type.STRING,
                arguments ->
                    context.whenApplying(() -> text(Instant.now().atOffset(ZoneOffset.UTC)))),
        define("plantimestamp")
            .returns(
                Type.STRING,
                arguments ->
                    context.phase() == FunctionContext.Phase.VALIDATE
                        ? Value.unknown(Type.STRING)
                        : Value.of(text(context.planTimestamp().atOffset(ZoneOffset.UTC)))),
        define("timeadd", string("timestamp"), string("duration"))
            .returnsString(
                arguments ->
                    text(time(arguments, 0).plus(arguments.read(1, TimeFunctions::duration))))
            .pendingMayBeNull(),
        define("timecmp", string("first"), string("second"))
            .returnsNumber(
                arguments ->
                    Real.of(
                        Integer.signum(
                            time(arguments, 0)
                                .toInstant()
                                .compareTo(time(arguments, 1).toInstant())))),
        define("formatdate", string("format"), string("timestamp"))
            .returnsString(
                arguments -> DateLayout.format(arguments.string(0), time(arguments, 1))));
  }

  private static String text(OffsetDateTime time) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.truncatedTo(ChronoUnit.SECONDS));
  }

  private static OffsetDateTime time(FunctionArguments arguments, int position) {
    Matcher parts = TIMESTAMP.matcher(arguments.string(position));
    arguments.require(
        parts.matches(),
        position,
        "a timestamp in RFC 3339 is needed, such as 2030-01-31T08:00:00Z");
    try {
      return OffsetDateTime.parse(parts.group(1) + parts.group(2));
    } catch (DateTimeException quotingTheText) {
      throw new ArgumentException(position, "no such date, time or zone offset exists");
    }
  }

  private static Duration duration(Value value) {
    String text = value.asString().replaceFirst("^[+-]", "");
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    BigInteger nanos = BigInteger.ZERO;
    Matcher part = DURATION_PART.matcher(text);
    int at = 0;
    do {
      if (!part.region(at, text.length()).lookingAt()) {
        throw new ValueException(
            "a duration is needed, such as 1h30m; its units are h, m, s, ms, us and ns");
      }
      nanos =
          nanos.add(
              new BigDecimal(part.group(1))
                  .multiply(BigDecimal.valueOf(unit(part.group(2)).getDuration().toNanos()))
                  .toBigInteger());
      at = part.end();
    } while (at < text.length());
    if (nanos.bitLength() >= Long.SIZE) {
      throw new ValueException("a duration cannot be longer than 292 years");
    }
    return Duration.ofNanos(
        value.asString().startsWith("-") ? -nanos.longValue() : nanos.longValue());
  }

  private static ChronoUnit unit(String symbol) {
    return switch (symbol) {
      case "h" -> ChronoUnit.HOURS;
      case "m" -> ChronoUnit.MINUTES;
      case "s" -> ChronoUnit.SECONDS;
      case "ms" -> ChronoUnit.MILLIS;
      case "ns" -> ChronoUnit.NANOS;
      default -> ChronoUnit.MICROS;
    };
  }
}
