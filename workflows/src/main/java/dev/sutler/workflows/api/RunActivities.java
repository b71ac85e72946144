package dev.sutler.workflows.api;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunStatus;
import io.temporal.activity.ActivityInterface;
import org.jspecify.annotations.Nullable;

/**
 * The activities of a run as a whole. Each is safe to repeat: it looks in the store first, and a
 * second call gives the first one's answer.
 */
@ActivityInterface
public interface RunActivities {

  /** The type of the failure by which an activity refuses for good; its message is for the user. */
  String REFUSED = "Refused";

  /** Gives the run its place in its stack's queue, and its turn if nothing is ahead of it. */
  QueuePosition enqueue(Submission submission);

  /** Takes the stack's lock if every earlier run has ended. */
  QueuePosition takeTurn(String runId);

  /** Makes and stores the plan. */
  PlanOutline plan(String runId);

  /** Announces that the run waits for an answer. */
  void askForApproval(String runId);

  /** Records who approved or rejected the plan. */
  void recordDecision(String runId, boolean approved, Decision decision);

  /** Announces that a rollout waits for an answer before this batch. */
  void askForBatch(BatchRef batch);

  /** Records who approved or rejected the batch. None of its work is done without an approval. */
  void recordBatchDecision(BatchRef batch, boolean approved, Decision decision);

  /**
   * Stops what still runs, taints what is half made, saves the outputs, announces the end and
   * releases the lock.
   */
  RunEnd finish(String runId, RunStatus status, @Nullable String error);
}
