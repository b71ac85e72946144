package dev.sutler.language.diagnostic;

import org.jspecify.annotations.Nullable;

/**
 * One problem.
 *
 * @param code a stable name for the kind of problem, such as {@code undeclared-variable}
 * @param summary the problem in a few words
 * @param detail its cause and remedy, in sentences
 * @param range its place, if it has one
 * @param confidential whether the source at that place may hold a secret and must not be shown
 */
public record Diagnostic(
    Severity severity,
    String code,
    String summary,
    String detail,
    @Nullable SourceRange range,
    boolean confidential) {

  public static Diagnostic error(
      String code, String summary, String detail, @Nullable SourceRange range) {
    return new Diagnostic(Severity.ERROR, code, summary, detail, range, false);
  }

  public static Diagnostic warning(
      String code, String summary, String detail, @Nullable SourceRange range) {
    return new Diagnostic(Severity.WARNING, code, summary, detail, range, false);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** The same problem, where it must not fail anything. */
  public Diagnostic asWarning() {
    return new Diagnostic(Severity.WARNING, code, summary, detail, range, confidential);
  }

  /** The same problem, where it must stop everything. */
  public Diagnostic asError() {
    return new Diagnostic(Severity.ERROR, code, summary, detail, range, confidential);
  }

  /** The same problem, to be shown with its place but without its source line. */
  public Diagnostic withoutSourceLine() {
    return new Diagnostic(severity, code, summary, detail, range, true);
  }

  /** The problem as {@code file:line:column: summary: detail}. */
  @Override
  public String toString() {
    return (range == null ? "" : range + ": ") + summary + ": " + detail;
  }
}
