package dev.sutler.runtime.temporal;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.run.RunCloser;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.RunStatus;
import dev.sutler.store.sql.StoreException;
import dev.sutler.workflows.RunWorkflow;
import dev.sutler.workflows.api.RunEnd;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes runs, for their workflows and for the reaper alike, and wakes whichever is next. */
final class RunFinisher {

  private static final Logger LOG = LoggerFactory.getLogger(RunFinisher.class);
  private static final String JOB = "close";
  private static final Duration NEXT_WORKER = Duration.ofMillis(500);

  private final Store store;
  private final Sessions sessions;
  private final WorkflowClient temporal;

  /** The sessions whose closing has failed, perhaps after its commit. */
  private final Set<RunSession> inDoubt = ConcurrentHashMap.newKeySet();

  RunFinisher(Store store, Sessions sessions, WorkflowClient temporal) {
    this.store = store;
    this.sessions = sessions;
    this.temporal = temporal;
  }

  /**
   * Begins to close the run, unless that is done or under way. The first to ask sets its status.
   */
  CompletableFuture<RunEnd> close(String runId, RunStatus status, @Nullable String error) {
    RunEnd recorded = store.lookUp(tables -> tables.runs().get(runId)).end();
    if (recorded != null) {
      return CompletableFuture.completedFuture(recorded);
    }
    RunSession session;
    try {
      session = sessions.of(runId);
    } catch (NonRetryableException justEnded) {
      throw new RetryableException("The run has just been closed.", Duration.ofMillis(1));
    } catch (RetryableException elsewhere) {
      // On the common task queue, the next try may go to the worker that has the run.
      throw new RetryableException(String.valueOf(elsewhere.getMessage()), NEXT_WORKER);
    }
    return session.jobs().start(JOB, () -> closeNow(session, status, error));
  }

  private RunEnd closeNow(RunSession session, RunStatus status, @Nullable String error)
      throws InterruptedException {
    RunEnd end;
    try {
      end = new RunCloser(session).close(status, error);
    } catch (StoreException.Unavailable | RetryableException e) {
      inDoubt.add(session);
      throw e;
    }
    sessions.drop(session);
    store.lookUp(tables -> tables.runs().behind(session.run())).ifPresent(this::wake);
    return end;
  }

  /**
   * Lets go of the providers, connections and folders of runs whose closing was committed after
   * all.
   */
  void releaseClosed() {
    for (RunSession session : Set.copyOf(inDoubt)) {

      if (store.read(tables -> tables.runs().findOpen(session.run().id())).isEmpty()) {
        inDoubt.remove(session);
        sessions.drop(session);
        session.runEnvironment().clear();
      }
    }
  }

  /** Tells a queued run that the one ahead has ended. The reaper repeats that if it is lost. */
  void wake(RunRecord next) {
    if (next.startedAt() == null) {
      try {
        temporal.newUntypedWorkflowStub(next.id()).signal(RunWorkflow.TURN_SIGNAL);
      } catch (WorkflowException e) {
        LOG.debug("The run {} could not be woken: {}", next.id(), e.toString());
      }
    }
  }
}
