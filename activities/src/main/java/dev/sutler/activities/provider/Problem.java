package dev.sutler.activities.provider;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.value.ValuePath;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning from a provider, which knows nothing of files. It knows nothing of marks
 * either, so the text may quote a secret that it was given.
 *
 * @param path the part of the configuration at fault, or the root
 */
public record Problem(Diagnostic diagnostic, ValuePath path) {

  public static Problem error(String code, String summary, String detail) {
    return new Problem(Diagnostic.error(code, summary, detail, null), ValuePath.ROOT);
  }

  public boolean isError() {
    return diagnostic.isError();
  }

  /** The problem at the place that the caller found for its path. */
  public Diagnostic at(@Nullable SourceRange range) {
    return new Diagnostic(
        diagnostic.severity(),
        diagnostic.code(),
        diagnostic.summary(),
        diagnostic.detail(),
        range,
        diagnostic.confidential());
  }
}
