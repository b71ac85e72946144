package dev.sutler.activities.temporal;

import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.run.Closing;
import dev.sutler.activities.run.RunQueue;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.session.Sessions;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Store;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.RunWorkflow;
import dev.sutler.workflows.api.RunEnd;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes runs, for their workflows and for the watch alike, and wakes whichever is next. */
final class Ends {

  private static final Logger LOG = LoggerFactory.getLogger(Ends.class);
  private static final String JOB = "close";

  private final Store store;
  private final Sessions sessions;
  private final WorkflowClient temporal;

  Ends(Store store, Sessions sessions, WorkflowClient temporal) {
    this.store = store;
    this.sessions = sessions;
    this.temporal = temporal;
  }

  /**
   * Begins to close the run, unless that is done or under way. The first to ask sets its status.
   */
  CompletableFuture<RunEnd> close(String runId, RunStatus status, @Nullable String error) {
    RunEnd recorded =
        store
            .read(tables -> tables.runs().find(runId))
            .orElseThrow(() -> RunQueue.unknown(runId))
            .end();
    if (recorded != null) {
      return CompletableFuture.completedFuture(recorded);
    }
    RunSession session;
    try {
      session = sessions.of(runId);
    } catch (Refusal justEnded) {
      throw new NotNow("The run has just been closed.", Duration.ofMillis(1));
    }
    return session
        .jobs()
        .start(
            JOB,
            () -> {
              RunEnd end = new Closing(session).close(status, error);
              sessions.drop(session);
              store.read(tables -> tables.runs().behind(session.run())).ifPresent(this::wake);
              return end;
            });
  }

  /**
   * Tells a queued run that the one ahead has ended. If its turn has come, the watch does so too.
   */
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
