package dev.sutler.workflows.api;

import io.temporal.activity.ActivityInterface;
import java.time.Instant;

/**
 * The activities between a rollout's batches. Each commits its event and its log line together with
 * how far the rollout has come, so a repeat announces nothing and gives the same answer.
 */
@ActivityInterface
public interface RolloutActivities {

  /** Announces the batch, after completing the one before it unless that has been done. */
  BatchOutline startBatch(BatchRef batch);

  /** Announces the batch's end, and returns how many members the whole rollout has lost so far. */
  int completeBatch(BatchRef batch);

  /** Announces that the batch will not begin before this time. */
  void announcePause(BatchRef next, Instant until);

  /** Announces that no batch will follow this one, with what is done, has failed and is left. */
  void stopRollout(BatchRef last);
}
