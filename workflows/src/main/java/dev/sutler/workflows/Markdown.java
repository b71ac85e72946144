package dev.sutler.workflows;

import java.util.stream.Collectors;

/** Shows text from callers and hosts in the Temporal UI, where it must not become markup. */
final class Markdown {

  private static final int LONGEST_SPAN = 160;
  private static final int LONGEST_BLOCK = 3000;

  private Markdown() {}

  /** The start of the text's first line, as code. */
  static String code(String text) {
    String line = start(text.lines().findFirst().orElse(""), LONGEST_SPAN);
    return "`" + (line.isEmpty() ? " " : line.replace('`', '\'')) + "`";
  }

  /** An indented block, which unlike a fenced one cannot be ended from within. */
  static String block(String text) {
    return wholeBlock(start(text, LONGEST_BLOCK));
  }

  /** Like {@link #block}, for a text whose length is bounded already. */
  static String wholeBlock(String text) {
    return text.lines().map(line -> "    " + line).collect(Collectors.joining("\n"));
  }

  private static String start(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "...";
  }
}
