package dev.sutler.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.InvalidRequestException;
import dev.sutler.workflows.api.AnswerActivities;
import dev.sutler.workflows.api.BatchRef;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Waits for one answer at a time: to the plan, or to a batch of a rollout. */
final class ApprovalGate {

  private static final Duration TIMEOUT = Duration.ofDays(7);

  private @Nullable String awaitedDigest;
  private @Nullable BatchRef awaitedBatch;
  private @Nullable Answer answer;

  record Answer(boolean approved, Decision decision) {}

  /**
   * Blocks until the plan is approved or rejected. No answer in seven days is a rejection.
   *
   * @param asking runs once the gate is open, so that no answer to it can come too early
   */
  Answer await(String planDigest, Runnable asking) {
    return await(planDigest, "Waiting for approval: the plan is under User Metadata", asking);
  }

  /** The same for a batch. */
  Answer await(BatchRef batch, Runnable asking) {
    awaitedBatch = batch;
    return await(batch.digest(), "Waiting for approval of " + batch.title(), asking);
  }

  private Answer await(String digest, String summary, Runnable asking) {
    awaitedDigest = digest;
    answer = null;
    try {
      asking.run();
      ActivityCalls.await(TIMEOUT, summary, () -> answer != null);
    } finally {
      awaitedDigest = null;
    }
    return answer != null
        ? answer
        : new Answer(false, new Decision(null, "Nobody answered within seven days.", digest));
  }

  boolean isOpen() {
    return awaitedDigest != null && answer == null;
  }

  /** Refuses an answer, before it reaches the history, unless the run waits for just this one. */
  void check(@Nullable JsonNode json) {
    Decision decision;
    try {
      decision = Decision.parse(json);
    } catch (InvalidRequestException e) {
      throw WorkflowFailures.refusal(String.valueOf(e.getMessage()));
    }
    requireAwaited(decision);
  }

  private void requireAwaited(Decision decision) {
    if (!isOpen()) {
      throw WorkflowFailures.refusal("This run is not waiting for approval.");
    }
    if (decision.planDigest() != null && !decision.planDigest().equals(awaitedDigest)) {
      throw WorkflowFailures.refusal(
          "This run waits on %s, whose digest is %s."
              .formatted(
                  awaitedBatch == null ? "another plan" : awaitedBatch.title(), awaitedDigest));
    }
  }

  /** Checks again, as two answers may both pass {@link #check} before either is taken. */
  void answer(boolean approved, @Nullable JsonNode json) {
    check(json);
    // Named at once, as the run may wait for its next batch by the time the permit is checked.
    Decision given = Decision.parse(json).orNaming(awaitedDigest);
    if (Workflow.getVersion("check-permit", Workflow.DEFAULT_VERSION, 1) >= 1) {
      checkPermit(approved, given);
      requireAwaited(given);
    }
    answer = new Answer(approved, given);
  }

  /** A validator cannot ask the store. An answer that fails here leaves the run waiting. */
  private static void checkPermit(boolean approved, Decision given) {
    try {
      Workflow.newLocalActivityStub(
              AnswerActivities.class, ActivityCalls.local("Check who may answer"))
          .checkPermit(
              Workflow.getInfo().getWorkflowId(),
              approved,
              given,
              Workflow.getCurrentUpdateInfo().orElseThrow().getUpdateId());
    } catch (ActivityFailure failure) {
      throw WorkflowFailures.refusal(WorkflowFailures.cause(failure));
    }
  }
}
