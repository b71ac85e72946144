package dev.sutler.terraform.step;

import dev.sutler.language.value.ValueException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations as Terraform writes them: {@code 90s}, {@code 1h30m}, {@code 0.5s}. */
public final class Durations {
  private static final Pattern TERM =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})(ns|us|µs|ms|s|m|h)");
  private static final Duration LONGEST = Duration.ofDays(365);

  private Durations() {}

  /** Throws {@link ValueException} if the text is no duration, or more than a year. */
  public static Duration parse(String text) {
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    Matcher term = TERM.matcher(text);
    BigDecimal nanos = BigDecimal.ZERO;
    int position = 0;
    do {
      if (!term.region(position, text.length()).lookingAt()) {
        throw new ValueException(
            "a duration with its unit is needed, such as \"30s\", \"10m\" or \"1h30m\"");
      }
      nanos =
          nanos.add(
              new BigDecimal(term.group(1))
                  .multiply(BigDecimal.valueOf(unit(term.group(2)).toNanos())));
      position = term.end();
    } while (position < text.length());
    if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
      throw new ValueException("a duration can be a year at most");
    }
    return Duration.ofNanos(nanos.longValue());
  }

  private static Duration unit(String name) {
    return switch (name) {
      case "h" -> Duration.ofHours(1);
      case "m" -> Duration.ofMinutes(1);
      case "s" -> Duration.ofSeconds(1);
      case "ms" -> Duration.ofMillis(1);
      case "ns" -> Duration.ofNanos(1);
      default -> Duration.ofNanos(1000);
    };
  }
}
