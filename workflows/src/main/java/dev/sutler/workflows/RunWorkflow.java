package dev.sutler.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunResult;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.UpdateValidatorMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/**
 * What every run answers to. Arguments come as JSON trees and are read by the workflow itself:
 * Temporal would retry for ever a task whose input it cannot decode.
 */
public interface RunWorkflow {

  /** The signal that tells a queued run to look again whether its turn has come. */
  String TURN_SIGNAL = "turn";

  @QueryMethod(name = Names.STATUS_QUERY, description = "The phase, and the counts so far.")
  RunProgress status();

  @UpdateMethod(
      name = Names.APPROVE_UPDATE,
      description =
          "Lets the plan, or the batch that waits, be applied. Takes {actor, reason, planDigest}, all optional.")
  void approve(@Nullable JsonNode decision);

  @UpdateValidatorMethod(updateName = Names.APPROVE_UPDATE)
  void checkApproval(@Nullable JsonNode decision);

  @UpdateMethod(
      name = Names.REJECT_UPDATE,
      description =
          "Ends the run, with no further change. Takes {actor, reason, planDigest}, all optional.")
  void reject(@Nullable JsonNode decision);

  @UpdateValidatorMethod(updateName = Names.REJECT_UPDATE)
  void checkRejection(@Nullable JsonNode decision);

  @UpdateMethod(
      name = Names.QUEUED_UPDATE,
      description = "Returns once the run has its place in the queue. Changes nothing.")
  void queued(@Nullable JsonNode request, @Nullable JsonNode type);

  @SignalMethod(name = TURN_SIGNAL, description = "Sent by Sutler when the run ahead has ended.")
  void turn();

  /** Brings a stack to what its configuration says. */
  @WorkflowInterface
  interface Apply extends RunWorkflow {
    @WorkflowMethod
    RunResult run(@Nullable JsonNode request, @Nullable WalkProgress resumed);
  }

  /** Destroys all that a stack holds. */
  @WorkflowInterface
  interface Destroy extends RunWorkflow {
    @WorkflowMethod
    RunResult run(@Nullable JsonNode request, @Nullable WalkProgress resumed);
  }

  /** Says what an apply would do. It takes no lock and changes nothing. */
  @WorkflowInterface
  interface Plan extends RunWorkflow {
    @WorkflowMethod
    RunResult run(@Nullable JsonNode request);
  }

  /**
   * Says what has changed since the last apply, in the cloud and on hosts. It takes no lock and
   * changes nothing.
   */
  @WorkflowInterface
  interface Drift extends RunWorkflow {
    @WorkflowMethod
    RunResult run(@Nullable JsonNode request);
  }
}
