package dev.sutler.runtime.document;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.Severity;
import dev.sutler.language.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Diagnostic} as it is stored with a run: without its file's text, which may hold secrets.
 *
 * @param address the instance that a provider's or an expression's error is about
 */
public record RunDiagnostic(
    Severity severity,
    String code,
    String summary,
    String detail,
    @Nullable String address,
    @Nullable Place place) {

  /** Lines and columns count from 1, and the end is the first position after the place. */
  public record Place(String file, int line, int column, int endLine, int endColumn) {

    private static Place of(SourceRange range) {
      SourceRange end = range.file().range(range.end(), range.end());
      return new Place(range.file().name(), range.line(), range.column(), end.line(), end.column());
    }

    private Place masked(Masker masker) {
      return new Place(masker.safe(file), line, column, endLine, endColumn);
    }
  }

  public static RunDiagnostic of(Diagnostic diagnostic, @Nullable String address) {
    SourceRange range = diagnostic.range();
    return new RunDiagnostic(
        diagnostic.severity(),
        diagnostic.code(),
        diagnostic.summary(),
        diagnostic.detail(),
        address,
        range == null ? null : Place.of(range));
  }

  /** For an error that is only a message: its first line is the summary, the rest the detail. */
  public static RunDiagnostic ofMessage(String code, String message) {
    String[] lines = message.split("\n", 2);
    String detail = lines.length > 1 ? lines[1].strip() : "";
    return new RunDiagnostic(Severity.ERROR, code, lines[0], detail, null, null);
  }

  RunDiagnostic masked(Masker masker) {
    return new RunDiagnostic(
        severity,
        code,
        DiagnosticRenderer.shorten(masker.safe(summary)),
        DiagnosticRenderer.shorten(masker.safe(detail)),
        address == null ? null : masker.safe(address),
        place == null ? null : place.masked(masker));
  }
}
