package dev.sutler.terraform.advice.shell;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Splits shell text into words and operators, passing over comments and here-documents. */
final class ShellTokenizer {
  private static final List<String> REDIRECTS =
      List.of("&>>", "<<<", "<<-", ">>", "<<", "&>", ">&", "<&", ">|", "<>", ">", "<");
  private static final List<String> OPERATORS =
      List.of("&&", "||", ";;", "|&", ";", "&", "|", "(", ")", "\n");
  private static final String WORD_ENDS = " \t\r\n;&|()<>";

  private final String text;
  private final List<ShellToken> tokens = new ArrayList<>();
  private final List<Integer> awaitingBody = new ArrayList<>();
  private final BitSet inert = new BitSet();
  private final BitSet singleQuoted = new BitSet();
  private int at;
  private boolean closed = true;

  ShellTokenizer(String text) {
    this.text = text;
    while (at < text.length()) {
      next();
    }
  }

  List<ShellToken> tokens() {
    return tokens;
  }

  /** The offsets that the shell does not interpret: comments, and quoted here-documents. */
  BitSet inert() {
    return inert;
  }

  /** The offsets between single quotes, where this shell expands nothing. */
  BitSet singleQuoted() {
    return singleQuoted;
  }

  /** Whether every quote and bracket was closed. */
  boolean isWhole() {
    return closed;
  }

  private void next() {
    char first = text.charAt(at);
    if (first == ' ' || first == '\t' || first == '\r') {
      at++;
    } else if (text.startsWith("\\\n", at)) {
      at += 2;
    } else if (first == '#') {
      inert.set(at, lineEnd());
      at = lineEnd();
    } else if (opensBracket()
        || !(take(REDIRECTS, ShellToken.Kind.REDIRECT)
            || take(OPERATORS, ShellToken.Kind.OPERATOR))) {
      word();
    } else if (first == '\n') {
      hereDocuments();
    }
  }

  private boolean take(List<String> symbols, ShellToken.Kind kind) {
    for (String symbol : symbols) {
      if (text.startsWith(symbol, at)) {
        tokens.add(new ShellToken(kind, symbol, false, at, at + symbol.length()));
        at += symbol.length();
        if (symbol.equals("<<") || symbol.equals("<<-")) {
          awaitingBody.add(tokens.size());
        }
        return true;
      }
    }
    return false;
  }

  private void word() {
    int start = at;
    StringBuilder word = new StringBuilder();
    boolean plain = true;
    boolean quoted = false;
    while (at < text.length()) {
      char next = text.charAt(at);
      if (next == '`'
          || text.startsWith("$(", at)
          || text.startsWith("${", at)
          || (!quoted && opensBracket())) {
        int from = at;
        skipExpansion();
        word.append(text, from, at);
      } else if (next == '\\' && at + 1 < text.length()) {
        char escaped = text.charAt(at + 1);
        word.append(quoted && "$`\"\\\n".indexOf(escaped) < 0 ? "\\" : "")
            .append(escaped == '\n' ? "" : escaped);
        plain = false;
        at += 2;
      } else if (next == '"') {
        quoted = !quoted;
        plain = false;
        at++;
      } else if (next == '\'' && !quoted) {
        int from = at + 1;
        skipQuoted();
        word.append(text, from, Math.max(from, at - 1));
        plain = false;
      } else if (!quoted && WORD_ENDS.indexOf(next) >= 0) {
        break;
      } else {
        word.append(next);
        at++;
      }
    }
    closed &= !quoted;
    boolean descriptor =
        plain
            && word.length() == 1
            && Character.isDigit(word.charAt(0))
            && (text.startsWith(">", at) || text.startsWith("<", at));
    if (!descriptor) {
      tokens.add(new ShellToken(ShellToken.Kind.WORD, word.toString(), plain, start, at));
    }
  }

  /** Process substitution, an array's values or arithmetic, each of which is part of a word. */
  private boolean opensBracket() {
    return at + 1 < text.length()
        && text.charAt(at + 1) == '('
        && "<>=(".indexOf(text.charAt(at)) >= 0;
  }

  private void skipExpansion() {
    if (text.charAt(at) == '`') {
      skipQuoted();
      return;
    }
    at += text.charAt(at) == '(' ? 0 : 1;
    char open = text.charAt(at);
    char close = open == '(' ? ')' : '}';
    int depth = 0;
    while (at < text.length()) {
      char next = text.charAt(at);
      if (next == '\'' || next == '"') {
        skipQuoted();
        continue;
      }
      at = Math.min(text.length(), at + (next == '\\' ? 2 : 1));
      depth += next == open ? 1 : next == close ? -1 : 0;
      if (depth == 0) {
        return;
      }
    }
    closed = false;
  }

  private void skipQuoted() {
    int from = at;
    char quote = text.charAt(at++);
    while (at < text.length() && text.charAt(at) != quote) {
      at += quote != '\'' && text.charAt(at) == '\\' ? 2 : 1;
    }
    closed &= at < text.length();
    at = Math.min(text.length(), at + 1);
    if (quote == '\'') {
      singleQuoted.set(from, at);
    }
  }

  private void hereDocuments() {
    for (int index : awaitingBody) {
      ShellToken delimiter = tokens.get(index);
      int start = at;
      boolean ended = false;
      while (!ended && at < text.length()) {
        ended = text.substring(at, lineEnd()).strip().equals(delimiter.text());
        at = Math.min(text.length(), lineEnd() + 1);
      }
      inert.set(start, at, !delimiter.plain());
    }
    awaitingBody.clear();
  }

  private int lineEnd() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }
}
