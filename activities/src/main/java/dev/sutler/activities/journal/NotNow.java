package dev.sutler.activities.journal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something cannot be done here and now, but a later try or another worker may do it. */
public final class NotNow extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final @Nullable Duration retryAfter;

  public NotNow(String message) {
    this(message, null);
  }

  public NotNow(String message, @Nullable Duration retryAfter) {
    super(message, null, false, false);
    this.retryAfter = retryAfter;
  }

  public @Nullable Duration retryAfter() {
    return retryAfter;
  }
}
