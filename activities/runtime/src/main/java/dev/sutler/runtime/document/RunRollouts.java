package dev.sutler.runtime.document;

import dev.sutler.schemas.RolloutProgress;
import dev.sutler.schemas.RolloutProgress.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a run's rollouts stand by their latest milestones, in the order in which they began. */
public record RunRollouts(List<RolloutProgress> list) {

  public static final RunRollouts NONE = new RunRollouts(List.of());

  public RunRollouts {
    list = List.copyOf(list);
  }

  public RunRollouts after(RolloutMilestone milestone) {
    Map<String, RolloutProgress> byName = new LinkedHashMap<>();
    list.forEach(rollout -> byName.put(rollout.name(), rollout));
    byName.put(milestone.name(), progressAt(milestone));
    return new RunRollouts(List.copyOf(byName.values()));
  }

  /** Once the run has ended, whatever had not completed has stopped. */
  public RunRollouts ended() {
    return new RunRollouts(
        list.stream()
            .map(rollout -> rollout.state() == State.COMPLETED ? rollout : stopped(rollout))
            .toList());
  }

  private static RolloutProgress progressAt(RolloutMilestone milestone) {
    State state =
        switch (milestone.what()) {
          case BATCH_STARTED -> State.RUNNING;
          case BATCH_COMPLETED ->
              milestone.batch() == milestone.batches() ? State.COMPLETED : State.RUNNING;
          case PAUSED -> milestone.until() == null ? State.AWAITING_APPROVAL : State.PAUSED;
          case STOPPED -> State.STOPPED;
        };
    return new RolloutProgress(
        milestone.name(),
        state,
        milestone.batch(),
        milestone.batches(),
        milestone.members(),
        milestone.failed());
  }

  /** A pause is counted with the batch after it, which has then not run. */
  private static RolloutProgress stopped(RolloutProgress rollout) {
    boolean paused = rollout.state() == State.PAUSED || rollout.state() == State.AWAITING_APPROVAL;
    return new RolloutProgress(
        rollout.name(),
        State.STOPPED,
        paused ? rollout.batch() - 1 : rollout.batch(),
        rollout.batches(),
        paused ? List.of() : rollout.members(),
        rollout.failed());
  }
}
