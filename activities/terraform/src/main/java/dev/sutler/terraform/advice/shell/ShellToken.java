package dev.sutler.terraform.advice.shell;

/**
 * A word or an operator. A word has lost its quotes, and keeps its expansions as written.
 *
 * @param plain whether it is a word with no quote or escape, and so may be a keyword
 * @param start its offset in the text
 */
record ShellToken(ShellToken.Kind kind, String text, boolean plain, int start, int end) {
  enum Kind {
    WORD,
    REDIRECT,
    OPERATOR
  }

  boolean is(String operator) {
    return kind == Kind.OPERATOR && text.equals(operator);
  }
}
