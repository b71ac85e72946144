package dev.sutler.language.diagnostic;

import java.util.Objects;

/** The characters of a file from offset {@code start} up to, but without, offset {@code end}. */
public record SourceRange(SourceFile file, int start, int end) {
  public SourceRange {
    Objects.checkFromToIndex(start, end, file.text().length());
  }

  /** The line on which the range starts, counted from 1. */
  public int line() {
    return file.lineAt(start);
  }

  /** The column at which the range starts, counted in code points from 1. */
  public int column() {
    return file.text().codePointCount(file.lineStart(start), start) + 1;
  }

  public String text() {
    return file.text().substring(start, end);
  }

  /** The whole line on which the range starts, without its line break. */
  public SourceRange firstLine() {
    return new SourceRange(file, file.lineStart(start), file.lineEnd(start));
  }

  /** The smallest range that covers this one and {@code other}, which is in the same file. */
  public SourceRange through(SourceRange other) {
    return new SourceRange(file, Math.min(start, other.start), Math.max(end, other.end));
  }

  /** The place as {@code file:line:column}. */
  @Override
  public String toString() {
    return file.name() + ":" + line() + ":" + column();
  }
}
