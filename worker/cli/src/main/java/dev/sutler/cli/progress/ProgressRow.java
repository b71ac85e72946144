package dev.sutler.cli.progress;

import dev.sutler.runtime.document.Milestone;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one instance stands in a run.
 *
 * @param state a word or two for the user
 * @param step the step or hook that it is at, or ended at
 * @param upload set while that step sends files
 */
record ProgressRow(
    String address,
    Group group,
    String state,
    Milestone.@Nullable Position step,
    Milestone.@Nullable Bytes upload,
    @Nullable Instant began,
    @Nullable Instant ended) {
  /** The kinds of status, the most pressing first. */
  enum Group {
    FAILED,
    RETRYING,
    ACTIVE,
    PENDING,
    DONE
  }

  static ProgressRow pending(String address) {
    return new ProgressRow(address, Group.PENDING, "pending", null, null, null, null);
  }

  /** The row after something that happened at this time. */
  ProgressRow next(Group newGroup, String newState, Instant time) {
    boolean over = newGroup == Group.FAILED || newGroup == Group.DONE;
    return new ProgressRow(
        address, newGroup, newState, step, null, began == null ? time : began, over ? time : null);
  }

  ProgressRow at(Milestone.@Nullable Position position, Milestone.@Nullable Bytes bytes) {
    return new ProgressRow(address, group, state, position, bytes, began, ended);
  }
}
