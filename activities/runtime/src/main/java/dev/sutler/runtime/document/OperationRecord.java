package dev.sutler.runtime.document;

import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.state.InstanceStatus;
import org.jspecify.annotations.Nullable;

/**
 * How far one operation of an open run has come.
 *
 * @param statusBefore what the instance goes back to if a destroy does not happen
 * @param counts whether it has added, changed or destroyed something, even if it failed later
 * @param error why it failed
 * @param diagnostics those that the error was rendered from, if any
 */
public record OperationRecord(
    int number,
    Operation.Kind kind,
    String instanceId,
    @Nullable InstanceStatus statusBefore,
    Progress progress,
    boolean counts,
    @Nullable String error,
    @Nullable RunDiagnostics diagnostics) {

  /** The places at which an operation can be found after a crash. */
  public enum Progress {
    /** The provider has been asked, or is about to be, and has not answered. */
    CALLING_PROVIDER,
    /** Likewise, for a create that would make a second object if it were asked for again. */
    CREATING_ONCE,
    RUNNING_STEPS,
    DONE,
    FAILED
  }

  public boolean hasEnded() {
    return progress == Progress.DONE || progress == Progress.FAILED;
  }

  public boolean hasSucceeded() {
    return progress == Progress.DONE;
  }

  public OperationRecord at(Progress next) {
    return new OperationRecord(
        number, kind, instanceId, statusBefore, next, counts || next == Progress.DONE, null, null);
  }

  public OperationRecord counted() {
    return new OperationRecord(
        number, kind, instanceId, statusBefore, progress, true, error, diagnostics);
  }

  public OperationRecord failed(String why, @Nullable RunDiagnostics causes) {
    return new OperationRecord(
        number, kind, instanceId, statusBefore, Progress.FAILED, counts, why, causes);
  }
}
