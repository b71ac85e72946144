package dev.sutler.runtime.temporal;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.rollout.RolloutJournal;
import dev.sutler.runtime.run.RunPlanner;
import dev.sutler.runtime.session.RolloutIndex;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.schemas.Phase;
import dev.sutler.workflows.api.BatchOutline;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.RolloutActivities;
import java.time.Instant;
import java.util.function.Function;

/** The activities between a rollout's batches. */
final class RolloutActivitiesImpl implements RolloutActivities {

  private enum Step {
    START,
    COMPLETE,
    PAUSE,
    STOP
  }

  private record JobKey(Step step, BatchRef batch) {}

  private final Sessions sessions;

  RolloutActivitiesImpl(Sessions sessions) {
    this.sessions = sessions;
  }

  @Override
  public BatchOutline startBatch(BatchRef batch) {
    return job(
        Step.START,
        batch,
        session -> {
          write(
              session,
              batch,
              journal -> {
                journal.start(batch.batch());
                return batch;
              });
          return new RunPlanner(session).outlineOf(batch);
        });
  }

  @Override
  public int completeBatch(BatchRef batch) {
    return record(Step.COMPLETE, batch, journal -> journal.complete(batch.batch()));
  }

  @Override
  public void announcePause(BatchRef next, Instant until) {
    record(
        Step.PAUSE,
        next,
        journal -> {
          journal.pauseBefore(next.batch(), until);
          return next;
        });
  }

  @Override
  public void stopRollout(BatchRef last) {
    record(
        Step.STOP,
        last,
        journal -> {
          journal.stop();
          return last;
        });
  }

  private <T> T record(Step step, BatchRef batch, Function<RolloutJournal, T> work) {
    return job(step, batch, session -> write(session, batch, work));
  }

  private <T> T job(Step step, BatchRef batch, ActivityWaits.SessionWork<T> work) {
    return ActivityWaits.forJob(sessions, batch.runId(), new JobKey(step, batch), work);
  }

  private static <T> T write(RunSession session, BatchRef batch, Function<RolloutJournal, T> work) {
    RolloutIndex index = session.rollouts();
    return session
        .writer()
        .writeAndGet(
            transaction -> {
              session.refuseIfStopping();
              // The workflow that asks may be anybody's, so the store has the last word.
              if (transaction.tables().runs().get(batch.runId()).phase() != Phase.APPLYING) {
                throw new NonRetryableException(
                    "The run " + batch.runId() + " has no approved plan.");
              }
              return work.apply(new RolloutJournal(transaction, index, batch.rollout()));
            });
  }
}
