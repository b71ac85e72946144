package dev.sutler.language.diagnostic;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Named source text. Immutable, safe to share between threads, and equal only to itself. */
public final class SourceFile {
  private final String name;
  private final String text;
  private final int firstLine;
  private final int[] lineStarts;

  /** A whole file. A leading byte order mark is dropped. */
  public SourceFile(String name, String text) {
    this(name, text, 1);
  }

  /** A piece of a file that began on line {@code firstLine} of the original. */
  public SourceFile(String name, String text, int firstLine) {
    String content = withoutByteOrderMark(text);
    this.name = name;
    this.text = content;
    this.firstLine = firstLine;
    this.lineStarts =
        IntStream.rangeClosed(0, content.length())
            .filter(offset -> offset == 0 || content.charAt(offset - 1) == '\n')
            .toArray();
  }

  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** Whether it is written in the JSON syntax, which its name decides. */
  public boolean isJson() {
    return name.endsWith(".json");
  }

  /** The characters from {@code start} up to, but without, {@code end}. */
  public SourceRange range(int start, int end) {
    return new SourceRange(this, start, end);
  }

  int lineAt(int offset) {
    return firstLine + lineIndex(offset);
  }

  int lineStart(int offset) {
    return lineStarts[lineIndex(offset)];
  }

  /** Where the line that holds {@code offset} ends, before its line break. */
  int lineEnd(int offset) {
    int next = lineIndex(offset) + 1;
    int end = next < lineStarts.length ? lineStarts[next] - 1 : text.length();
    return end > lineStart(offset) && text.charAt(end - 1) == '\r' ? end - 1 : end;
  }

  private int lineIndex(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found : -found - 2;
  }

  @Override
  public String toString() {
    return name;
  }
}
