package dev.sutler.runtime.document;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.diagnostic.Diagnostic;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first hundred diagnostics of a failure, masked. They never pass through Temporal. */
public record RunDiagnostics(List<RunDiagnostic> list) {

  /** The code of a run's error that is only a message. */
  public static final String RUN_FAILED = "run-failed";

  private static final int MOST = 100;

  public static RunDiagnostics of(
      List<Diagnostic> diagnostics, @Nullable String address, Masker masker) {
    return of(diagnostics.stream().map(found -> RunDiagnostic.of(found, address)), masker);
  }

  public static RunDiagnostics of(Stream<RunDiagnostic> diagnostics, Masker masker) {
    return new RunDiagnostics(
        diagnostics.distinct().limit(MOST).map(found -> found.masked(masker)).toList());
  }
}
