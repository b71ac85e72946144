package dev.sutler.subscribers.http;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads HTTP's {@code Retry-After}: seconds, or a date in any of HTTP's three forms. */
final class RetryAfter {
  /** A server with a wrong clock must not silence a subscriber for good. */
  private static final long LONGEST_SECONDS = Duration.ofDays(1).toSeconds();

  private RetryAfter() {}

  /** How long to wait; zero for a value that is past or makes no sense. */
  static Duration parse(String header, Instant now) {
    String value = header.strip();
    if (value.matches("\\d+(\\.\\d+)?")) {
      BigDecimal seconds = new BigDecimal(value).min(BigDecimal.valueOf(LONGEST_SECONDS));
      return Duration.ofSeconds(seconds.setScale(0, RoundingMode.UP).longValue());
    }
    return Stream.of(
            DateTimeFormatter.RFC_1123_DATE_TIME,
            inUtc("EEEE, dd-MMM-yy HH:mm:ss 'GMT'"),
            inUtc("EEE MMM ppd HH:mm:ss yyyy"))
        .flatMap(format -> date(value, format).stream())
        .findFirst()
        .filter(now::isBefore)
        .map(date -> Duration.between(now, date))
        .map(
            wait -> wait.toSeconds() < LONGEST_SECONDS ? wait : Duration.ofSeconds(LONGEST_SECONDS))
        .orElse(Duration.ZERO);
  }

  private static DateTimeFormatter inUtc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
  }

  private static Optional<Instant> date(String value, DateTimeFormatter format) {
    try {
      return Optional.of(format.parse(value, Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
