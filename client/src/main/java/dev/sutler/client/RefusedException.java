package dev.sutler.client;

import io.temporal.client.WorkflowUpdateException;
import io.temporal.failure.TemporalFailure;
import org.jspecify.annotations.Nullable;

/** Sutler will not do what was asked, and asking again would not help. The message says why. */
public final class RefusedException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  RefusedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static RefusedException from(WorkflowUpdateException e) {
    return new RefusedException(
        e.getCause() instanceof TemporalFailure failure
            ? failure.getOriginalMessage()
            : e.toString(),
        e);
  }
}
