package dev.sutler.workflows;

import dev.sutler.workflows.api.BatchOutline;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.RolloutActivities;
import dev.sutler.workflows.api.RolloutOutline;
import dev.sutler.workflows.api.Stage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rollouts of one member a batch, which note their calls among those of a {@link FakeActivities}.
 */
final class FakeRollouts implements RolloutActivities {

  private final FakeActivities activities;
  private final Map<String, List<Stage>> batches = new HashMap<>();
  private final Map<String, List<Stage>> further = new HashMap<>();

  FakeRollouts(FakeActivities activities) {
    this.activities = activities;
  }

  /** Adds a rollout's stage, and returns its position. The member of batch 2 of "web" is "web2". */
  int stage(RolloutOutline rollout, int steps, Integer... after) {
    List<Stage> own = new ArrayList<>();
    for (int batch = 1; batch <= rollout.batches(); batch++) {
      int position = activities.stage(rollout.name() + batch, InstanceWork.Kind.CREATE, 1, steps);
      own.add(activities.stages.remove(position));
    }
    batches.put(rollout.name(), own);
    activities.stages.add(Stage.of(rollout, List.of(after)));
    return activities.stages.size() - 1;
  }

  /** Adds a stage to the rollout's batches, which follows their last. */
  void extend(String rollout, String block) {
    List<Stage> own = further.computeIfAbsent(rollout, first -> new ArrayList<>());
    own.add(
        activities.stages.remove(
            activities.stage(block, InstanceWork.Kind.CREATE, 1, 0, own.size())));
  }

  @Override
  public BatchOutline startBatch(BatchRef batch) {
    note("start", batch);
    Stage stage = batches.get(batch.rollout()).get(batch.batch() - 1);
    List<Stage> stages = new ArrayList<>(List.of(stage));
    stages.addAll(further.getOrDefault(batch.rollout(), List.of()));
    return new BatchOutline(List.of(stage.title()), stages);
  }

  @Override
  public int completeBatch(BatchRef batch) {
    note("complete", batch);
    return (int)
        batches.get(batch.rollout()).stream()
            .limit(batch.batch())
            .filter(stage -> activities.failures.containsKey(stage.title() + " 1.1"))
            .count();
  }

  @Override
  public void announcePause(BatchRef next, Instant until) {
    note("pause before", next);
  }

  @Override
  public void stopRollout(BatchRef last) {
    note("stop after", last);
  }

  private void note(String what, BatchRef batch) {
    activities.note(what + " " + batch.rollout() + batch.batch());
  }
}
