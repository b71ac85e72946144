package dev.sutler.language.value;

import java.text.Normalizer;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Strings as the language treats them: normalised, ordered by code point, quoted. */
public final class Text {
  /** The order of the strings' UTF-8 bytes, which differs from Java's past U+FFFF. */
  public static final Comparator<String> ORDER = Text::compare;

  private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"";
  private static final String ESCAPES = "abfnrtv\\\"";
  private static final Pattern HALF_PAIR = Pattern.compile("\\p{Cs}");

  private Text() {}

  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7f) {
        return false;
      }
    }
    return true;
  }

  /**
   * The form that every string value and key has: composed (NFC), and with U+FFFD for half a
   * surrogate pair, which JSON's escapes can spell and UTF-8 cannot.
   */
  public static String normalize(String text) {
    return isAscii(text)
        ? text
        : Normalizer.normalize(HALF_PAIR.matcher(text).replaceAll("\ufffd"), Normalizer.Form.NFC);
  }

  /** The text in double quotes, with whatever a terminal would not simply print escaped. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints().forEach(point -> appendQuoted(quoted, point));
    return quoted.append('"').toString();
  }

  private static void appendQuoted(StringBuilder quoted, int point) {
    int escape = ESCAPED.indexOf(point);
    if (escape >= 0) {
      quoted.append('\\').append(ESCAPES.charAt(escape));
    } else if (isPrintable(point)) {
      quoted.appendCodePoint(point);
    } else {
      quoted.append(
          String.format(point < 0x80 ? "\\x%02x" : point <= 0xffff ? "\\u%04x" : "\\U%08x", point));
    }
  }

  /** Whether a terminal shows the character as itself. */
  public static boolean isPrintable(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.PRIVATE_USE,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      case Character.SPACE_SEPARATOR -> point == ' ';
      default -> true;
    };
  }

  /** White space as Unicode defines it, which includes the no-break spaces. */
  public static boolean isSpace(int point) {
    return Character.isSpaceChar(point) || (point >= '\t' && point <= '\r') || point == 0x85;
  }

  public static String trimStart(String text, IntPredicate unwanted) {
    return text.substring(text.codePoints().takeWhile(unwanted).map(Character::charCount).sum());
  }

  public static String trimEnd(String text, IntPredicate unwanted) {
    int end = text.length();
    while (end > 0 && unwanted.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  /** An unmodifiable copy with normalised keys, which iterates in {@link #ORDER}. */
  static <T> Map<String, T> sortedByKey(Map<String, T> entries) {
    Map<String, T> sorted = new TreeMap<>(ORDER);
    entries.forEach((key, value) -> sorted.put(normalize(key), value));
    return Collections.unmodifiableMap(sorted);
  }

  private static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}
