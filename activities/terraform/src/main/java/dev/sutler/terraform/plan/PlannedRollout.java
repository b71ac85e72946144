package dev.sutler.terraform.plan;

import dev.sutler.terraform.rollout.BatchPause;
import java.util.List;

/**
 * Work that is done one batch after another.
 *
 * <p>Its tasks are contiguous in {@link Plan#tasks}, batch after batch, and wait only for tasks of
 * their own batch. No edge leads into a batch or out of one: whoever runs the plan begins the first
 * batch when {@link #entryTask} has succeeded, and lets {@link #exitTask} succeed when all the
 * batches have.
 *
 * @param name the block's address, or the group's name after its module's
 * @param maxFailures how many members may fail before later batches are left alone
 * @param batches at least one
 */
public record PlannedRollout(String name, int maxFailures, BatchPause pause, List<Batch> batches) {

  /**
   * The members that are worked on together.
   *
   * @param members in key order, such as {@code aws_instance.web[3]}, or {@code web[3]} in a group
   */
  public record Batch(List<String> members, int firstTask, int taskCount) {
    public Batch {
      members = List.copyOf(members);
    }
  }

  public PlannedRollout {
    batches = List.copyOf(batches);
  }

  /** The empty task that waits for all that the rollout needs from outside. */
  public int entryTask() {
    return batches.get(0).firstTask() - 1;
  }

  /** The empty task that outside work waits for. Its one edge is to {@link #entryTask}. */
  public int exitTask() {
    Batch last = batches.get(batches.size() - 1);
    return last.firstTask() + last.taskCount();
  }
}
