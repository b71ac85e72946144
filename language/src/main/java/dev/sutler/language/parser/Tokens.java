package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * The stream of tokens that the parsers share. It follows the open brackets, which decide whether a
 * line break counts and where parsing can go on after a mistake.
 */
final class Tokens {
  /** Bounds the parsers' recursion. */
  static final int MAX_NESTING = 200;

  /** An open bracket; {@code braces} counts the braces and sequences open up to and with it. */
  private record Bracket(Token opening, boolean linesCount, int braces) {}

  private final Lexer lexer;
  private final boolean linesCountOutside;
  private final Deque<Bracket> open = new ArrayDeque<>();
  private Token ahead;
  private SourceRange previous;
  private int nesting;

  Tokens(Lexer lexer, boolean linesCountOutside) {
    this.lexer = lexer;
    this.linesCountOutside = linesCountOutside;
    this.ahead = lexer.next();
    this.previous = ahead.range().file().range(ahead.range().start(), ahead.range().start());
  }

  Token peek() {
    while (ahead.is(Token.Kind.NEWLINE)
        && !(open.isEmpty() ? linesCountOutside : open.element().linesCount())) {
      ahead = lexer.next();
    }
    return ahead;
  }

  Token next() {
    Token token = peek();
    track(token);
    previous = token.range();
    ahead = lexer.next();
    return token;
  }

  boolean skip(String word) {
    boolean found = peek().is(word);
    if (found) {
      next();
    }
    return found;
  }

  void skipNewlines() {
    while (peek().is(Token.Kind.NEWLINE)) {
      next();
    }
  }

  void expect(String word, String expectation) {
    if (!skip(word)) {
      throw unexpected(expectation);
    }
  }

  Token expect(Token.Kind kind, String expectation) {
    if (!peek().is(kind)) {
      throw unexpected(expectation);
    }
    return next();
  }

  /** From {@code start} to the last token taken. */
  SourceRange since(SourceRange start) {
    return start.through(previous);
  }

  /** Lets the innermost braces span lines freely, as those of a for expression do. */
  void ignoreNewlines() {
    Bracket innermost = open.pop();
    open.push(new Bracket(innermost.opening(), false, innermost.braces()));
  }

  /** Runs a rule that may call itself, refusing to go deeper than the stack allows. */
  <T> T nested(Supplier<T> rule) {
    if (nesting == MAX_NESTING) {
      throw tooDeep(peek().range());
    }
    nesting++;
    try {
      return rule.get();
    } finally {
      nesting--;
    }
  }

  static DiagnosticsException tooDeep(SourceRange range) {
    return DiagnosticsException.error(
        "limit-exceeded",
        "Nested too deeply",
        "No more than %d levels are allowed. Move inner parts to local values."
            .formatted(MAX_NESTING),
        range);
  }

  /** The mistake of finding the next token where {@code expectation} should be. */
  DiagnosticsException unexpected(String expectation) {
    Token found = peek();
    if (found.is(Token.Kind.INVALID)) {
      return new DiagnosticsException(List.of());
    }
    if (found.is(Token.Kind.END_OF_FILE) && !open.isEmpty()) {
      Token opening = open.element().opening();
      return DiagnosticsException.error(
          "unclosed",
          "Unclosed bracket",
          "The file ends before this %s is closed.".formatted(opening.describe()),
          opening.range());
    }
    return DiagnosticsException.error(
        "unexpected-token",
        "Syntax error",
        "Expected %s, but found %s.".formatted(expectation, found.describe()),
        found.range());
  }

  int depth() {
    return open.size();
  }

  /** Skips the rest of a body's item, up to its line's end or the brace that closes the body. */
  void recoverTo(int depth) {
    while (!peek().is(Token.Kind.END_OF_FILE)) {
      boolean endsItem = ahead.is(Token.Kind.NEWLINE) && open.size() <= depth;
      if (endsItem || (ahead.is("}") && depth > 0 && braces() <= depth)) {
        break;
      }
      next();
    }
    while (open.size() > depth) {
      open.pop();
    }
  }

  private int braces() {
    return open.isEmpty() ? 0 : open.element().braces();
  }

  private void track(Token token) {
    if (token.is("{") || token.is(Token.Kind.SEQUENCE_START)) {
      open.push(new Bracket(token, token.is("{"), braces() + 1));
    } else if (token.is("(") || token.is("[")) {
      open.push(new Bracket(token, false, braces()));
    } else if (token.is("}") || token.is(Token.Kind.SEQUENCE_END)) {
      while (inParenthesesOrSquareBrackets()) {
        open.pop();
      }
      open.poll();
    } else if ((token.is(")") || token.is("]")) && inParenthesesOrSquareBrackets()) {
      open.pop();
    }
  }

  private boolean inParenthesesOrSquareBrackets() {
    return !open.isEmpty()
        && (open.element().opening().is("(") || open.element().opening().is("["));
  }
}
