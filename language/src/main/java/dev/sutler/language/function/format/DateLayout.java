package dev.sutler.language.function.format;

import dev.sutler.language.eval.ArgumentException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The layouts of {@code formatdate}: runs of one letter are fields, and quotes keep text as it is.
 */
public final class DateLayout {
  private static final Pattern TOKEN =
      Pattern.compile("''|'((?:[^']|'')*+)'|([a-zA-Z])\\2*+|[^a-zA-Z']++|'");

  private DateLayout() {}

  public static String format(String layout, OffsetDateTime time) {
    return TOKEN
        .matcher(layout)
        .results()
        .map(
            token -> {
              if (token.group(2) != null) {
                return field(token.group(), time);
              }
              if (token.group().equals("'")) {
                throw new ArgumentException(0, "a quote in the format is never closed");
              }
              return Objects.requireNonNullElse(token.group(1), token.group()).replace("''", "'");
            })
        .collect(Collectors.joining());
  }

  private static String field(String letters, OffsetDateTime time) {
    String pattern =
        switch (letters) {
          case "MMMM", "MMM", "MM", "M", "EEEE", "EEE", "mm", "m", "ss", "s" -> letters;
          case "YYYY", "YY" -> letters.replace('Y', 'u');
          case "DD", "D", "HH", "H" -> letters.toLowerCase(Locale.ROOT);
          case "hh", "h" -> letters.toUpperCase(Locale.ROOT);
          case "AA" -> time.getHour() < 12 ? "'AM'" : "'PM'";
          case "aa" -> time.getHour() < 12 ? "'am'" : "'pm'";
          case "ZZZZZ" -> "xxx";
          case "ZZZZ" -> "xx";
          case "ZZZ" -> time.getOffset().equals(ZoneOffset.UTC) ? "'UTC'" : "xx";
          case "Z" -> "XXX";
          default ->
              throw new ArgumentException(
                  0,
                  "the format has letters that are no field such as YYYY, MM, DD, hh, mm or ss; put plain text in single quotes");
        };
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);
  }
}
