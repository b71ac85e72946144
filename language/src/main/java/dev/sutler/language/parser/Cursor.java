package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Identifiers;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in a file, which the lexers move forward, and the mistakes found on the way. */
final class Cursor {
  /** Bounds the memory of a tree, which a file of nothing but "1," or "(" would exhaust. */
  static final int MAX_TOKENS = 6_000_000;

  private final SourceFile file;
  private final String text;
  private final Diagnostics diagnostics;
  private final IntUnaryOperator offsetInFile;
  private int position;
  private int tokens;

  Cursor(SourceFile file, Diagnostics diagnostics) {
    this(file, file.text(), IntUnaryOperator.identity(), diagnostics);
  }

  /** A cursor over text that the file holds in another spelling, as a JSON string does. */
  Cursor(SourceFile file, String text, IntUnaryOperator offsetInFile, Diagnostics diagnostics) {
    this.file = file;
    this.text = text;
    this.offsetInFile = offsetInFile;
    this.diagnostics = diagnostics;
  }

  int position() {
    return position;
  }

  /** Counts one more token, and refuses too many. */
  void countToken() {
    if (++tokens > MAX_TOKENS) {
      throw DiagnosticsException.error(
          "limit-exceeded",
          "File too large",
          "%s has more than %d words and symbols. Split it.".formatted(file.name(), MAX_TOKENS),
          null);
    }
  }

  boolean atEnd() {
    return position == text.length();
  }

  boolean atLineStart() {
    return position == 0 || text.charAt(position - 1) == '\n';
  }

  boolean atLineEnd() {
    return atEnd() || at("\n") || at("\r\n");
  }

  boolean at(String prefix) {
    return text.startsWith(prefix, position);
  }

  char peek() {
    return text.charAt(position);
  }

  int take() {
    int point = text.codePointAt(position);
    position += Character.charCount(point);
    return point;
  }

  boolean skip(String prefix) {
    boolean found = at(prefix);
    if (found) {
      position += prefix.length();
    }
    return found;
  }

  boolean skip(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    boolean found = matcher.lookingAt();
    if (found) {
      position = matcher.end();
    }
    return found;
  }

  boolean skipName() {
    int start = position;
    position = Identifiers.end(text, start);
    return position > start;
  }

  boolean skipLineBreak() {
    return skip("\n") || skip("\r\n");
  }

  /** Moves past the next {@code terminator}, or to the end if there is none. */
  boolean skipPast(String terminator) {
    int found = text.indexOf(terminator, position);
    position = found < 0 ? text.length() : found + terminator.length();
    return found >= 0;
  }

  SourceRange since(int start) {
    return file.range(offsetInFile.applyAsInt(start), offsetInFile.applyAsInt(position));
  }

  String textSince(int start) {
    return text.substring(start, position);
  }

  Token token(Token.Kind kind, int start) {
    return new Token(kind, textSince(start), since(start));
  }

  void error(String code, String summary, String detail, SourceRange range) {
    if (diagnostics.errorCount() < BodyParser.MAX_ERRORS) {
      diagnostics.error(code, summary, detail, range);
    }
  }

  /** Reports the bytes that are not UTF-8 at the cursor, and moves past them. */
  void refuseUndecodable() {
    int start = position;
    while (!atEnd() && peek() == SourceText.UNDECODABLE) {
      position++;
    }
    error(
        "invalid-encoding",
        "Wrong text encoding",
        "These bytes are not UTF-8; the file may be Latin-1 or Windows-1252. Save it as UTF-8.",
        since(start));
  }
}
