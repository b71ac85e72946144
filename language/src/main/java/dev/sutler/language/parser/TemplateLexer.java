package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.SourceRange;
import java.util.regex.Pattern;

/** Reads the text of one quoted string, heredoc or template file, up to each embedded sequence. */
record TemplateLexer(Cursor cursor, Form form, SourceRange opening, String marker)
    implements Lexer.Context {
  private static final Pattern SHORT_CODE = Pattern.compile("u\\p{XDigit}{4}");
  private static final Pattern LONG_CODE = Pattern.compile("U00\\p{XDigit}{6}");

  private enum Form {
    QUOTED,
    HEREDOC,
    FILE
  }

  static TemplateLexer wholeFile(Cursor cursor) {
    return new TemplateLexer(cursor, Form.FILE, cursor.since(0), "");
  }

  static TemplateLexer after(Token opening, Cursor cursor) {
    String text = opening.text();
    return text.equals("\"")
        ? new TemplateLexer(cursor, Form.QUOTED, opening.range(), text)
        : new TemplateLexer(
            cursor,
            Form.HEREDOC,
            opening.range(),
            text.substring(text.startsWith("<<-") ? 3 : 2).strip());
  }

  /** A literal or the start of a sequence; any other token ends the template. */
  Token next() {
    int start = cursor.position();
    if (form == Form.FILE ? cursor.atEnd() : form == Form.QUOTED && cursor.skip(marker)) {
      return cursor.token(Token.Kind.TEMPLATE_END, start);
    }
    if (form == Form.QUOTED ? cursor.atLineEnd() || cursor.at("\r") : cursor.atEnd()) {
      return unclosed(start);
    }
    if (cursor.skip("${") || cursor.skip("%{")) {
      cursor.skip("~");
      return cursor.token(Token.Kind.SEQUENCE_START, start);
    }
    boolean startsLine = cursor.atLineStart();
    StringBuilder text = restOfLiteral();
    if (form == Form.HEREDOC
        && startsLine
        && cursor.atLineEnd()
        && text.toString().strip().equals(marker)) {
      return cursor.token(Token.Kind.TEMPLATE_END, start);
    }
    int lineEnd = cursor.position();
    if (form != Form.QUOTED && cursor.skipLineBreak()) {
      text.append(cursor.textSince(lineEnd));
    }
    return new Token(Token.Kind.LITERAL, text.toString(), cursor.since(start));
  }

  private StringBuilder restOfLiteral() {
    StringBuilder text = new StringBuilder();
    while (!cursor.atLineEnd()
        && !cursor.at("${")
        && !cursor.at("%{")
        && !(form == Form.QUOTED && (cursor.at(marker) || cursor.at("\r")))) {
      if (cursor.skip("$${")) {
        text.append("${");
      } else if (cursor.skip("%%{")) {
        text.append("%{");
      } else if (form == Form.QUOTED && cursor.at("\\")) {
        text.append(escape());
      } else if (cursor.peek() == SourceText.UNDECODABLE) {
        cursor.refuseUndecodable();
      } else {
        text.appendCodePoint(cursor.take());
      }
    }
    return text;
  }

  private String escape() {
    int start = cursor.position();
    cursor.take();
    if (cursor.skip(SHORT_CODE) || cursor.skip(LONG_CODE)) {
      int point = Integer.parseInt(cursor.textSince(start + 2), 16);
      return Character.isValidCodePoint(point) && Character.getType(point) != Character.SURROGATE
          ? Character.toString(point)
          : badEscape(start);
    }
    return switch (cursor.atLineEnd() ? 0 : cursor.take()) {
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case '"' -> "\"";
      case '\\' -> "\\";
      default -> badEscape(start);
    };
  }

  private String badEscape(int start) {
    cursor.error(
        "invalid-escape",
        "Unknown escape sequence",
        "A backslash may be followed by n, r, t, a quote, or a character's code as uXXXX or UXXXXXXXX. For a backslash itself, write two.",
        cursor.since(start));
    return "";
  }

  private Token unclosed(int start) {
    if (form == Form.QUOTED) {
      cursor.error(
          "unclosed",
          "Unclosed string",
          "A quoted string must end on the line where it starts. Add the closing quote, or use a heredoc for several lines.",
          opening);
    } else {
      cursor.error(
          "unclosed",
          "Unclosed heredoc",
          "End it with a line that holds only %s.".formatted(marker),
          opening);
    }
    return cursor.token(Token.Kind.INVALID, start);
  }
}
