package dev.sutler.client;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunResult;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowUpdateException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One run. Safe for many threads. Temporal's own exceptions pass through when it cannot be reached.
 */
public final class RunHandle {

  private final String id;
  private final WorkflowStub workflow;

  RunHandle(String id, WorkflowStub workflow) {
    this.id = id;
    this.workflow = workflow;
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
   */
  public RunResult await() {
    try {
      return workflow.getResult(RunResult.class);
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
      return workflow.getResult(limit.toMillis(), TimeUnit.MILLISECONDS, RunResult.class);
    } catch (WorkflowFailedException e) {
      throw RunFailedException.from(e);
    }
  }

  /** The phase and the counts so far. A worker must be there to answer. */
  public RunProgress status() {
    return workflow.query(Names.STATUS_QUERY, RunProgress.class);
  }

  /**
   * Lets the plan be applied.
   *
   * @throws RefusedException unless the run is waiting for approval of that plan
   */
  public void approve(Decision decision) {
    whileOpen(() -> workflow.update(Names.APPROVE_UPDATE, Void.class, decision));
  }

  /**
   * Ends the run with no change.
   *
   * @throws RefusedException unless the run is waiting for approval of that plan
   */
  public void reject(Decision decision) {
    whileOpen(() -> workflow.update(Names.REJECT_UPDATE, Void.class, decision));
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
