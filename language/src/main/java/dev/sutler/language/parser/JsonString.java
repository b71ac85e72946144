package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.syntax.Expression;
import java.util.regex.Pattern;

/** The content of a JSON string, with the place in the file of each of its characters. */
final class JsonString {
  private static final Pattern CODE = Pattern.compile("u\\p{XDigit}{4}");
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private JsonString() {}

  /** Reads the string whose opening quote is at the cursor. */
  static Expression.StringLiteral read(Cursor cursor) {
    int start = cursor.position();
    cursor.take();
    StringBuilder text = new StringBuilder();
    while (!cursor.skip("\"")) {
      int position = cursor.position();
      if (cursor.atLineEnd()) {
        throw DiagnosticsException.error(
            "unclosed",
            "Unclosed string",
            "A string must end on the line where it starts. Add the closing quote, or write \\n for a line break.",
            cursor.since(start));
      } else if (cursor.peek() == SourceText.UNDECODABLE) {
        cursor.refuseUndecodable();
      } else if (cursor.skip("\\")) {
        text.append(escape(cursor, position));
      } else if (cursor.peek() < ' ') {
        cursor.error(
            "invalid-character",
            "Character not allowed here",
            "In a JSON string, write this character as \\u%04X.".formatted(cursor.take()),
            cursor.since(position));
      } else {
        text.appendCodePoint(cursor.take());
      }
    }
    return new Expression.StringLiteral(wellFormed(text), cursor.since(start));
  }

  /** A cursor over a string that {@link #read} gave, whose ranges are those of the file. */
  static Cursor inside(Expression.StringLiteral string, Diagnostics diagnostics) {
    SourceFile file = string.range().file();
    int[] offsets = new int[string.value().length() + 1];
    offsets[0] = string.range().start() + 1;
    for (int i = 1; i < offsets.length; i++) {
      int previous = offsets[i - 1];
      int escapeWidth = file.text().startsWith("\\u", previous) ? 6 : 2;
      offsets[i] = previous + (file.text().charAt(previous) == '\\' ? escapeWidth : 1);
    }
    return new Cursor(file, string.value(), index -> offsets[index], diagnostics);
  }

  private static char escape(Cursor cursor, int start) {
    if (cursor.skip(CODE)) {
      return (char) Integer.parseInt(cursor.textSince(start + 2), 16);
    }
    int known = cursor.atLineEnd() ? -1 : ESCAPES.indexOf(cursor.take());
    if (known < 0) {
      cursor.error(
          "invalid-escape",
          "Unknown escape sequence",
          "In JSON a backslash may be followed by b, f, n, r, t, a slash, a quote, or a character's code as uXXXX. For a backslash itself, write two.",
          cursor.since(start));
      return '\\';
    }
    return ESCAPED.charAt(known);
  }

  /** An escape can name half of a surrogate pair, which is no character. */
  private static String wellFormed(StringBuilder text) {
    StringBuilder result = new StringBuilder(text.length());
    text.codePoints()
        .map(point -> Character.getType(point) == Character.SURROGATE ? 0xFFFD : point)
        .forEach(result::appendCodePoint);
    return result.toString();
  }
}
