package dev.sutler.client;

import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import io.temporal.client.WorkflowFailedException;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run failed, or was cancelled or terminated. The message is the cause. */
public final class RunFailedException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final RunStatus status;
  private final transient @Nullable RunResult result;

  private RunFailedException(
      String message, RunStatus status, @Nullable RunResult result, Throwable cause) {
    super(message, cause);
    this.status = status;
    this.result = result;
  }

  static RunFailedException from(WorkflowFailedException e) {
    if (e.getCause() instanceof ApplicationFailure failure) {
      RunResult result =
          failure.getDetails().getSize() == 0 ? null : failure.getDetails().get(RunResult.class);
      return new RunFailedException(
          failure.getOriginalMessage(),
          result == null ? RunStatus.FAILED : result.status(),
          result,
          e);
    }
    RunStatus status =
        e.getCause() instanceof CanceledFailure ? RunStatus.CANCELLED : RunStatus.TERMINATED;
    return new RunFailedException("The run was " + status + ".", status, null, e);
  }

  /** {@code failed}, {@code cancelled} or {@code terminated}. */
  public RunStatus status() {
    return status;
  }

  /** What the run did before it failed. Empty if it was refused, or ended from outside. */
  public Optional<RunResult> result() {
    return Optional.ofNullable(result);
  }
}
