package dev.sutler.workflows;

import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.PlanOutline;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * How far a run has come through its plan: all that it carries over when it continues as new.
 *
 * @param started for each stage, how many of its instances have been taken on
 * @param failed the positions of the stages in which an instance has failed
 * @param rollouts those that have begun; absent from the histories of 0.1.0
 * @param rejected whether a rollout's batch has been rejected
 */
public record WalkProgress(
    String taskQueue,
    PlanOutline plan,
    List<Integer> started,
    List<Integer> failed,
    InstanceCounts tally,
    List<RolloutPosition> rollouts,
    boolean rejected) {

  public WalkProgress {
    started = List.copyOf(started);
    failed = List.copyOf(failed);
    rollouts = List.copyOf(Objects.requireNonNullElse(rollouts, List.of()));
  }

  static WalkProgress beginning(String taskQueue, PlanOutline plan) {
    return new WalkProgress(
        taskQueue,
        plan,
        Collections.nCopies(plan.stages().size(), 0),
        List.of(),
        InstanceCounts.NONE,
        List.of(),
        false);
  }
}
