package dev.sutler.client;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunResult;
import io.temporal.client.UpdateOptions;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowUpdateException;
import io.temporal.client.WorkflowUpdateStage;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One run. Safe for many threads. Temporal's own exceptions pass through when it cannot be reached.
 */
public final class RunHandle {

  private final String id;
  private final WorkflowStub workflow;
  private final WorkflowStub outcome;

  /**
   * Messages go to one stub and the result comes from another.
   *
   * @param workflow whichever execution has the id now
   * @param outcome the execution to await, and those that continue it
   */
  RunHandle(String id, WorkflowStub workflow, WorkflowStub outcome) {
    this.id = id;
    this.workflow = workflow;
    this.outcome = outcome;
  }

  /** The run's id, which is also its workflow's. */
  public String id() {
    return id;
  }

  /**
   * Blocks until the run has ended.
   *
   * @return a result whose status is {@code succeeded} or {@code rejected}
   * @throws RunFailedException if it ended in any other way
   * @throws RefusedException if Temporal knows no such run
   */
  public RunResult await() {
    try {
      return outcome.getResult(RunResult.class);
    } catch (WorkflowNotFoundException e) {
      throw unknown(e);
    } catch (WorkflowFailedException e) {
      throw RunFailedException.from(e);
    }
  }

  /**
   * Like {@link #await()}, for a limited time.
   *
   * @throws TimeoutException if the run is still open then; it goes on
   */
  public RunResult await(Duration limit) throws TimeoutException {
    try {
      return outcome.getResult(limit.toMillis(), TimeUnit.MILLISECONDS, RunResult.class);
    } catch (WorkflowNotFoundException e) {
      throw unknown(e);
    } catch (WorkflowFailedException e) {
      throw RunFailedException.from(e);
    }
  }

  /**
   * The phase and the counts so far. A worker must be there to answer.
   *
   * @throws RefusedException if Temporal knows no such run
   */
  public RunProgress status() {
    try {
      return workflow.query(Names.STATUS_QUERY, RunProgress.class);
    } catch (WorkflowNotFoundException e) {
      throw unknown(e);
    }
  }

  /**
   * Lets the plan, or the rollout's batch that waits, be applied. Name which with the {@code
   * planDigest} of {@link #status}.
   *
   * @throws RefusedException unless the run is waiting for approval of that plan or batch
   */
  public void approve(Decision decision) {
    approve(decision, UUID.randomUUID().toString());
  }

  /**
   * Like {@link #approve(Decision)}, and safe to repeat.
   *
   * @param answerId the caller's choice; an answer that was taken under it never counts twice, and
   *     is not refused as late unless a rollout has since gone on
   */
  public void approve(Decision decision, String answerId) {
    answer(Names.APPROVE_UPDATE, decision, answerId);
  }

  /**
   * Ends the run with no further change.
   *
   * @throws RefusedException unless the run is waiting for approval of that plan or batch
   */
  public void reject(Decision decision) {
    reject(decision, UUID.randomUUID().toString());
  }

  /** Like {@link #reject(Decision)}, and safe to repeat under the same {@code answerId}. */
  public void reject(Decision decision, String answerId) {
    answer(Names.REJECT_UPDATE, decision, answerId);
  }

  /**
   * Asks the run to stop, and returns at once. Its running steps are killed and their instances
   * tainted.
   *
   * @throws RefusedException if there is no such run
   */
  public void cancel() {
    whileOpen(workflow::cancel);
  }

  /** Like {@link #cancel()}, with a reason that the workflow's history keeps. */
  public void cancel(String reason) {
    whileOpen(() -> workflow.cancel(reason));
  }

  private void answer(String update, Decision decision, String answerId) {
    UpdateOptions<Void> options =
        UpdateOptions.newBuilder(Void.class)
            .setUpdateName(update)
            .setUpdateId(update + " " + answerId)
            .setWaitForStage(WorkflowUpdateStage.COMPLETED)
            .build();
    whileOpen(() -> workflow.startUpdate(options, decision).getResult());
  }

  private RefusedException unknown(WorkflowNotFoundException e) {
    return new RefusedException("Temporal knows no run with the id " + id + ".", e);
  }

  private void whileOpen(Runnable call) {
    try {
      call.run();
    } catch (WorkflowUpdateException e) {
      throw RefusedException.from(e);
    } catch (WorkflowNotFoundException e) {
      throw new RefusedException("There is no open run with the id " + id + ".", e);
    }
  }
}
