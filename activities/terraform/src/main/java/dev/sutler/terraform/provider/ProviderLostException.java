package dev.sutler.terraform.provider;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/**
 * A provider's process ended, or the wait for it was interrupted, before it answered. The message
 * is for the user and holds the process's last output, which may quote a secret that it was given.
 */
public final class ProviderLostException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean mayHaveActed;

  public ProviderLostException(String message, boolean mayHaveActed) {
    super(message, null, true, false);
    this.mayHaveActed = mayHaveActed;
  }

  /** False if the provider was gone before the call, so that a create has surely made nothing. */
  public boolean mayHaveActed() {
    return mayHaveActed;
  }

  public Diagnostic diagnostic(@Nullable SourceRange range) {
    return Diagnostic.error(
        "provider-lost", "The provider did not answer", String.valueOf(getMessage()), range);
  }
}
