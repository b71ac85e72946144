package dev.sutler.runtime.rollout;

import dev.sutler.schemas.Detail;
import org.jspecify.annotations.Nullable;

/**
 * What has been announced of one rollout of an open run. Batches are counted from 1.
 *
 * @param failures how many members have failed in the completed batches
 * @param pausedBefore the last batch whose pause has been announced
 */
record RolloutRecord(
    int started,
    int completed,
    int failures,
    int pausedBefore,
    Detail.@Nullable RolloutStopped stop) {

  static final RolloutRecord NOT_BEGUN = new RolloutRecord(0, 0, 0, 0, null);

  RolloutRecord starting(int batch) {
    return new RolloutRecord(batch, completed, failures, pausedBefore, stop);
  }

  RolloutRecord completing(int failedInBatch) {
    return new RolloutRecord(started, started, failures + failedInBatch, pausedBefore, stop);
  }

  RolloutRecord pausingBefore(int batch) {
    return new RolloutRecord(started, completed, failures, batch, stop);
  }

  RolloutRecord stopping(Detail.RolloutStopped how) {
    return new RolloutRecord(started, completed, failures, pausedBefore, how);
  }
}
