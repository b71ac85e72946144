package dev.sutler.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.InvalidRequestException;
import dev.sutler.workflows.api.AnswerActivities;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Waits for the one answer to a plan. */
final class ApprovalGate {

  private static final Duration TIMEOUT = Duration.ofDays(7);

  private @Nullable String awaitedDigest;
  private @Nullable Answer answer;

  record Answer(boolean approved, Decision decision) {}

  /**
   * Blocks until the plan is approved or rejected. No answer in seven days is a rejection.
   *
   * @param asking runs once the gate is open, so that no answer to it can come too early
   */
  Answer await(String planDigest, Runnable asking) {
    awaitedDigest = planDigest;
    try {
      asking.run();
      ActivityCalls.await(
          TIMEOUT, "Waiting for approval: the plan is under User Metadata", () -> answer != null);
    } finally {
      awaitedDigest = null;
    }
    return answer != null
        ? answer
        : new Answer(false, new Decision(null, "Nobody answered within seven days.", planDigest));
  }

  /** Refuses an answer, before it reaches the history, unless the run waits for just this one. */
  void check(@Nullable JsonNode json) {
    Decision decision;
    try {
      decision = Decision.parse(json);
    } catch (InvalidRequestException e) {
      throw WorkflowFailures.refusal(String.valueOf(e.getMessage()));
    }
    if (awaitedDigest == null || answer != null) {
      throw WorkflowFailures.refusal("This run is not waiting for approval.");
    }
    if (decision.planDigest() != null && !decision.planDigest().equals(awaitedDigest)) {
      throw WorkflowFailures.refusal(
          "This run waits on another plan, whose digest is " + awaitedDigest + ".");
    }
  }

  /** Checks again, as two answers may both pass {@link #check} before either is taken. */
  void answer(boolean approved, @Nullable JsonNode json) {
    check(json);
    Decision given = Decision.parse(json);
    if (Workflow.getVersion("check-permit", Workflow.DEFAULT_VERSION, 1) >= 1) {
      checkPermit(approved, given);
      check(json);
    }
    answer = new Answer(approved, new Decision(given.actor(), given.reason(), awaitedDigest));
  }

  /** A validator cannot ask the store. An answer that fails here leaves the run waiting. */
  private static void checkPermit(boolean approved, Decision given) {
    try {
      Workflow.newLocalActivityStub(
              AnswerActivities.class, ActivityCalls.local("Check who may answer"))
          .checkPermit(Workflow.getInfo().getWorkflowId(), approved, given);
    } catch (ActivityFailure failure) {
      throw WorkflowFailures.refusal(WorkflowFailures.cause(failure));
    }
  }
}
