package dev.sutler.workflows;

import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunProgress;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.RunActivities;
import io.temporal.workflow.Workflow;
import org.jspecify.annotations.Nullable;

/** Asks for the approval of rollouts' batches, one at a time however many rollouts wait. */
final class BatchApprovals {

  private final String runId;
  private final String taskQueue;
  private final ApprovalGate gate;
  private @Nullable BatchRef asked;
  private boolean announced;
  private boolean rejected;

  BatchApprovals(String runId, String taskQueue, ApprovalGate gate) {
    this.runId = runId;
    this.taskQueue = taskQueue;
    this.gate = gate;
  }

  /**
   * Blocks until the batch has its answer, and tells whether it may begin. No answer in seven days
   * is a rejection, and after one rejection nothing more is asked or approved.
   *
   * @param batch the one that is to begin, counted from 1
   */
  boolean await(String rollout, int batch, int batches) {
    Workflow.await(() -> asked == null);
    if (rejected) {
      return false;
    }
    BatchRef next = new BatchRef(runId, rollout, batch, batches);
    asked = next;
    try {
      ApprovalGate.Answer answer = gate.await(next, () -> announce(next));
      rejected = !answer.approved();
      runs((rejected ? "Record the rejection of " : "Record the approval of ") + next.title())
          .recordBatchDecision(next, answer.approved(), answer.decision());
      return answer.approved();
    } finally {
      asked = null;
      announced = false;
    }
  }

  private void announce(BatchRef batch) {
    runs("Ask for approval of " + batch.title()).askForBatch(batch);
    announced = true;
  }

  /** The run's progress, with the phase and the digest of the batch that waits, if one does. */
  RunProgress shownIn(RunProgress run) {
    if (asked == null || run.phase() == Phase.ENDED) {
      return run;
    }
    // Until the store knows of the wait, it would refuse an answer.
    boolean waits = announced && gate.isOpen();
    return new RunProgress(
        waits ? Phase.AWAITING_APPROVAL : Phase.APPLYING,
        run.added(),
        run.changed(),
        run.destroyed(),
        run.failed(),
        null,
        waits ? asked.digest() : run.planDigest(),
        run.rollouts());
  }

  private RunActivities runs(String summary) {
    return Workflow.newActivityStub(
        RunActivities.class, ActivityCalls.activity(taskQueue, summary));
  }
}
