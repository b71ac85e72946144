package dev.sutler.language.diagnostic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Mistakes in a user's input. The message is their rendering; there is no stack trace to show. */
public final class DiagnosticsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  public DiagnosticsException(List<Diagnostic> diagnostics) {
    super(null, null, true, false);
    this.diagnostics = List.copyOf(diagnostics);
  }

  public DiagnosticsException(Diagnostic diagnostic) {
    this(List.of(diagnostic));
  }

  /** An exception for a single error. */
  public static DiagnosticsException error(
      String code, String summary, String detail, @Nullable SourceRange range) {
    return new DiagnosticsException(Diagnostic.error(code, summary, detail, range));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The same mistakes, for source that may hold a secret. */
  public DiagnosticsException withoutSourceLines() {
    return new DiagnosticsException(
        diagnostics.stream().map(Diagnostic::withoutSourceLine).toList());
  }

  @Override
  public String getMessage() {
    return DiagnosticRenderer.render(diagnostics);
  }
}
