package dev.sutler.terraform.provider;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.ValuePath;

/**
 * An error or a warning from a provider, which knows nothing of files. It knows nothing of marks
 * either, so the text may quote a secret that it was given.
 *
 * @param path the part of the configuration at fault, or the root
 */
public record ProviderDiagnostic(Diagnostic diagnostic, ValuePath path) {

  public static ProviderDiagnostic error(String code, String summary, String detail) {
    return new ProviderDiagnostic(Diagnostic.error(code, summary, detail, null), ValuePath.ROOT);
  }

  public boolean isError() {
    return diagnostic.isError();
  }
}
