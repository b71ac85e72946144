package dev.sutler.language.address;

import dev.sutler.language.value.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes and reads a string key as an HCL string, with whatever is not printable escaped. */
public final class QuotedKey {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:u\\p{XDigit}{4}|U\\p{XDigit}{8}|.)|\\$\\$\\{|%%\\{");

  private QuotedKey() {}

  public static String quote(String key) {
    String escaped = key.codePoints().mapToObj(QuotedKey::escape).collect(Collectors.joining());
    return '"' + escaped.replace("${", "$${").replace("%{", "%%{") + '"';
  }

  /** Resolves the escapes in the text between the quotes. */
  static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(resolve(match.group())));
  }

  private static String escape(int point) {
    return switch (point) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      default ->
          Text.isPrintable(point)
              ? Character.toString(point)
              : String.format(point > 0xFFFF ? "\\U%08x" : "\\u%04x", point);
    };
  }

  private static String resolve(String escape) {
    if (escape.charAt(0) != '\\') {
      return escape.substring(1);
    }
    if (escape.length() > 2) {
      return Character.toString(Integer.parseUnsignedInt(escape.substring(2), 16));
    }
    return switch (escape.charAt(1)) {
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case '"', '\\' -> escape.substring(1);
      default -> throw new IllegalArgumentException(escape + " is not an escape sequence");
    };
  }
}
