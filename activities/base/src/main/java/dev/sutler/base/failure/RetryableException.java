package dev.sutler.base.failure;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something cannot be done here and now, but a later try or another worker may do it. */
public final class RetryableException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final @Nullable Duration retryAfter;

  public RetryableException(String message) {
    this(message, null);
  }

  public RetryableException(String message, @Nullable Duration retryAfter) {
    super(message, null, false, false);
    this.retryAfter = retryAfter;
  }

  public @Nullable Duration retryAfter() {
    return retryAfter;
  }
}
