package dev.sutler.runtime.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sutler.terraform.plan.Operation;
import org.jspecify.annotations.Nullable;

/**
 * What a log entry means for its instance, in a form that a table or a script can follow.
 *
 * @param operation the number of the operation in the run's plan
 * @param id the object's id, once its provider has answered
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Milestone(
    What what,
    int operation,
    Operation.Kind kind,
    @Nullable Position step,
    @Nullable String id,
    @Nullable Bytes bytes) {
  /** What has happened. */
  public enum What {
    /** The provider has been asked. */
    CALLED,
    /** The object exists, and its steps follow. */
    CREATED,
    WAITING,
    STEP_STARTED,
    UPLOADING,
    STEP_SUCCEEDED,
    STEP_SKIPPED,
    STEP_RETRYING,
    /** The step has failed for good, whether or not the instance goes on. */
    STEP_FAILED,
    /** The operation has succeeded. With a step, this is also that step's success. */
    DONE,
    FAILED,
    TAINTED,
    /** Steps that were to run again have failed or been stopped, and are still owed. */
    OUTDATED,
    UNCONFIRMED
  }

  /** Which attempt of which step or destroy hook, and the highest number that each can reach. */
  public record Position(String provisioner, int number, int last, int attempt, int attempts) {}

  /** How far an upload has come. */
  public record Bytes(long sent, long total) {}

  public static Milestone of(What what, int operation, Operation.Kind kind) {
    return new Milestone(what, operation, kind, null, null, null);
  }

  public Milestone at(Position position) {
    return new Milestone(what, operation, kind, position, id, bytes);
  }

  public Milestone withId(@Nullable String known) {
    return new Milestone(what, operation, kind, step, known, bytes);
  }

  public Milestone withBytes(long sent, long total) {
    return new Milestone(what, operation, kind, step, id, new Bytes(sent, total));
  }
}
