package dev.sutler.worker.progress;

import dev.sutler.activities.store.Milestone;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one instance stands in a run.
 *
 * @param state a word or two for the user
 * @param step the step or hook that it is at, or ended at
 * @param upload set while that step sends files
 */
record Row(
    String address,
    Group group,
    String state,
    Milestone.@Nullable Position step,
    Milestone.@Nullable Bytes upload,
    @Nullable Instant began,
    @Nullable Instant ended) {
  /** The kinds of standing, the most pressing first. */
  enum Group {
    FAILED,
    RETRYING,
    ACTIVE,
    PENDING,
    DONE
  }

  static Row pending(String address) {
    return new Row(address, Group.PENDING, "pending", null, null, null, null);
  }

  /** The row after something that happened at this time. */
  Row next(Group newGroup, String newState, Instant time) {
    boolean over = newGroup == Group.FAILED || newGroup == Group.DONE;
    return new Row(
        address, newGroup, newState, step, null, began == null ? time : began, over ? time : null);
  }

  Row at(Milestone.@Nullable Position position, Milestone.@Nullable Bytes bytes) {
    return new Row(address, group, state, position, bytes, began, ended);
  }
}
