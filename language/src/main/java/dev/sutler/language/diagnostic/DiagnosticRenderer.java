package dev.sutler.language.diagnostic;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Renders problems as plain text that is safe to print on a terminal. */
public final class DiagnosticRenderer {
  private static final int MAX_SHOWN = 100;
  private static final int MAX_LINE_WIDTH = 160;
  private static final int MAX_MESSAGE_LENGTH = 4000;
  private static final String CUT = "...";

  private DiagnosticRenderer() {}

  /** The first hundred problems, a blank line between them, and the number of any others. */
  public static String render(List<Diagnostic> diagnostics) {
    String shown =
        diagnostics.stream()
            .limit(MAX_SHOWN)
            .map(DiagnosticRenderer::render)
            .collect(Collectors.joining("\n\n"));
    int others = diagnostics.size() - MAX_SHOWN;
    return others > 0 ? shown + "\n\n" + others + " more not shown." : shown;
  }

  /** The summary, the place with its source line marked, and the detail; no final line break. */
  public static String render(Diagnostic diagnostic) {
    List<String> lines = new ArrayList<>();
    lines.add((diagnostic.isError() ? "Error: " : "Warning: ") + shorten(diagnostic.summary()));
    SourceRange range = diagnostic.range();
    if (range != null) {
      lines.add("  at " + range);
      if (!diagnostic.confidential()) {
        lines.addAll(excerpt(range));
      }
    }
    shorten(diagnostic.detail()).lines().forEach(line -> lines.add("  " + line));
    return lines.stream()
        .map(line -> harmless(line).stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  private static List<String> excerpt(SourceRange range) {
    SourceFile file = range.file();
    int lineStart = file.lineStart(range.start());
    int lineEnd = file.lineEnd(range.start());
    int start = Math.min(range.start(), lineEnd);
    int from =
        lineEnd - lineStart <= MAX_LINE_WIDTH
            ? lineStart
            : Math.max(lineStart, start - MAX_LINE_WIDTH / 2);
    int to = Math.min(lineEnd, from + MAX_LINE_WIDTH);
    String line = UrlCredentials.hiddenIn(file.text().substring(lineStart, lineEnd));
    String before =
        (from > lineStart ? CUT : "") + line.substring(from - lineStart, start - lineStart);
    String rest = line.substring(start - lineStart, to - lineStart) + (to < lineEnd ? CUT : "");
    int marked = file.text().codePointCount(start, Math.min(range.end(), to));
    String gutter = "  " + range.line();
    return List.of(
        gutter + " | " + before + rest,
        " ".repeat(gutter.length())
            + " | "
            + " ".repeat(before.codePointCount(0, before.length()))
            + "^".repeat(Math.max(1, marked)));
  }

  /** A summary or a detail, cut to the length that is shown. */
  public static String shorten(String message) {
    return message.length() <= MAX_MESSAGE_LENGTH
        ? message
        : withoutLastWord(message.substring(0, MAX_MESSAGE_LENGTH)) + CUT;
  }

  /** What is left of a word may be the start of a secret, which no masker would know. */
  private static String withoutLastWord(String text) {
    return text.substring(0, Math.max(text.lastIndexOf(' '), text.lastIndexOf('\n')) + 1);
  }

  /** Replaces one character by one, so that the marker stays under what it marks. */
  private static String harmless(String line) {
    StringBuilder result = new StringBuilder();
    line.replace('\t', ' ')
        .codePoints()
        .forEach(point -> result.appendCodePoint(steersTerminal(point) ? 0xFFFD : point));
    return result.toString();
  }

  private static boolean steersTerminal(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
