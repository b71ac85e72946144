package dev.sutler.client;

import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.api.DiagnosticDocument;
import dev.sutler.schemas.api.RunDocument;
import io.temporal.client.WorkflowFailedException;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run failed, or was cancelled or terminated. The message is the cause. */
public final class RunFailedException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final RunStatus status;
  private final transient @Nullable RunResult result;
  private final transient @Nullable List<DiagnosticDocument> diagnostics;

  private RunFailedException(
      String message, RunStatus status, @Nullable RunResult result, Throwable cause) {
    super(message, cause);
    this.status = status;
    this.result = result;
    this.diagnostics = null;
  }

  RunFailedException(RunDocument run, RunResult result) {
    super(Objects.requireNonNullElse(run.error(), "The run was " + result.status() + "."));
    this.status = result.status();
    this.result = result;
    this.diagnostics = run.diagnostics();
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

  /**
   * What the run did before it failed. Through Temporal, empty if it was refused or ended from
   * outside.
   */
  public Optional<RunResult> result() {
    return Optional.ofNullable(result);
  }

  /** The cause, one problem at a time. Empty if the run was awaited through Temporal. */
  public List<DiagnosticDocument> diagnostics() {
    return Objects.requireNonNullElse(diagnostics, List.of());
  }
}
