package dev.sutler.workflows;

import dev.sutler.workflows.ReadyInstances.Slice;
import dev.sutler.workflows.StageWalk.Outcome;
import dev.sutler.workflows.StageWalk.Running;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.QuickRunActivities;
import dev.sutler.workflows.api.SliceGroup;
import dev.sutler.workflows.api.SliceListener;
import dev.sutler.workflows.api.SliceProgress;
import dev.sutler.workflows.api.Stage;
import io.temporal.common.SearchAttributes;
import io.temporal.workflow.Async;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Starts a run's slices of instances, and counts those at work and what they have done. */
final class Slices implements SliceListener {

  /** Each instance in flight may hold a workflow thread, and each slice a pending child. */
  private static final int MOST_INSTANCES = 400;

  private static final int MOST_SLICES = 50;

  /** Temporal allows a workflow 2,000 pending children, those at work included. */
  private static final int MOST_WAITING_SLICES = 1000;

  private static final int LARGEST_GROUP = 200;
  private static final int MOST_TRIED_QUICKLY = 10;

  private final boolean sharesActivities = sharesActivities();
  private final boolean isSmall;
  private final SteplessSlices stepless;
  private final String runId;
  private final String stack;
  private final WalkProgress from;
  private final RunDisplay display;

  /** The sizes of the slices at work, by their first operations. */
  private final Map<Integer, Integer> atWork = new HashMap<>();

  private final Set<Integer> waiting = new HashSet<>();
  private int timesRoomWasLeft;
  private InstanceCounts counts;

  Slices(String runId, String stack, WalkProgress from, RunDisplay display) {
    this.runId = runId;
    this.stack = stack;
    this.from = from;
    this.display = display;
    this.counts = from.tally();
    this.stepless = new SteplessSlices(from.taskQueue());
    this.isSmall = sharesActivities && QuickTries.areEnabled() && isSmall(from.plan());
    if (isSmall) {
      display.defer();
    }
  }

  /** In the histories of 0.1.0, each step and each slice without steps has its own activity. */
  static boolean sharesActivities() {
    return Workflow.getVersion("shared-activities", Workflow.DEFAULT_VERSION, 1) >= 1;
  }

  InstanceCounts counts() {
    return counts;
  }

  boolean hasRoom() {
    int parallelism = from.plan().parallelism();
    int instances = atWork.values().stream().mapToInt(Integer::intValue).sum();
    return atWork.size() < Math.max(MOST_SLICES, parallelism)
        && instances < Math.max(MOST_INSTANCES, parallelism)
        && waiting.size() < MOST_WAITING_SLICES;
  }

  @Override
  public void sliceWaits(int first) {
    if (atWork.remove(first) != null) {
      waiting.add(first);
      timesRoomWasLeft++;
    }
  }

  /** A number that grows whenever a slice leaves room without ending. */
  int timesRoomWasLeft() {
    return timesRoomWasLeft;
  }

  /** The suffix follows the stage's title, wherever the slice is named. */
  Running start(Slice slice, String suffix, ReadyInstances ready) {
    String title = title(slice) + suffix;
    atWork.put(first(slice), slice.size());
    display.sliceStarted(title);
    Promise<InstanceCounts> promise = schedule(slice, suffix, ready);
    return new Running(promise, () -> ended(slice, title, WorkflowFailures.countsOf(promise)));
  }

  private Outcome ended(Slice slice, String title, InstanceCounts outcome) {
    atWork.remove(first(slice));
    waiting.remove(first(slice));
    counts = counts.plus(outcome);
    display.sliceEnded(title, outcome);
    display.applying(from.plan(), counts);
    return outcome.failed() == 0 ? Outcome.SUCCEEDED : Outcome.FAILED;
  }

  private static int first(Slice slice) {
    return slice.stage().first() + slice.offset();
  }

  private static String title(Slice slice) {
    Stage stage = slice.stage();
    return slice.size() == stage.size()
        ? stage.title()
        : "%s (%d-%d of %d)"
            .formatted(
                stage.title(), slice.offset() + 1, slice.offset() + slice.size(), stage.size());
  }

  private InstanceSlice instances(Slice slice, String suffix) {
    return new InstanceSlice(
        runId, title(slice) + suffix, first(slice), slice.size(), from.plan().parallelism());
  }

  private Promise<InstanceCounts> schedule(Slice slice, String suffix, ReadyInstances ready) {
    InstanceSlice instances = instances(slice, suffix);
    if (!slice.stage().hasSteps()) {
      return sharesActivities
          ? stepless.change(instances, () -> groupOf(slice, suffix, ready))
          : stepless.changeAlone(instances);
    }
    return sharesActivities && !slice.stage().waits()
        ? Async.function(() -> runSteps(instances))
        : startChild(instances);
  }

  /** A slice whose steps all succeed within a moment needs no child. */
  private InstanceCounts runSteps(InstanceSlice instances) {
    InstanceActivities activities =
        Workflow.newActivityStub(
            InstanceActivities.class, ActivityCalls.activity(from.taskQueue(), instances.title()));
    SliceProgress progress =
        tryQuickly(instances).orElseGet(() -> activities.advance(instances, List.of(), List.of()));
    while (!progress.over() && progress.handovers().isEmpty()) {
      progress = activities.advance(instances, List.of(), progress.finished());
    }
    return progress.handovers().isEmpty() ? progress.counts() : startChild(instances).get();
  }

  private Optional<SliceProgress> tryQuickly(InstanceSlice instances) {
    if (!isSmall) {
      return Optional.empty();
    }
    Optional<SliceProgress> progress =
        CancellationScope.current().isCancelRequested()
            ? Optional.empty()
            : QuickTries.of(
                QuickRunActivities.class, instances.title(), quick -> quick.tryAdvance(instances));
    if (progress.filter(it -> it.over() && it.handovers().isEmpty()).isEmpty()) {
      display.publish();
    }
    return progress;
  }

  /** Whether it is one small slice with steps. In any other, work would wait for a quick try. */
  private static boolean isSmall(PlanOutline plan) {
    List<Stage> stages = plan.stages().stream().filter(stage -> stage.size() > 0).toList();
    return stages.size() == 1
        && stages.get(0).hasSteps()
        && !stages.get(0).waits()
        && stages.get(0).size() <= Math.min(MOST_TRIED_QUICKLY, stages.get(0).sliceSize());
  }

  private SliceGroup groupOf(Slice slice, String suffix, ReadyInstances ready) {
    Predicate<Stage> fits =
        stage ->
            !stage.hasSteps()
                && stage.rollout() == null
                && (stage.size() == 0 || stepless.mayJoinGroup(stage.first()));
    Map<Integer, Integer> places = new HashMap<>();
    List<SliceGroup.Member> members = new ArrayList<>();
    for (Slice member : ready.groupOf(slice, fits, LARGEST_GROUP)) {
      List<Integer> after =
          member.stage().after().stream().filter(places::containsKey).map(places::get).toList();
      places.put(member.position(), members.size());
      members.add(new SliceGroup.Member(instances(member, suffix), after));
    }
    return new SliceGroup(runId, from.plan().parallelism(), members);
  }

  private Promise<InstanceCounts> startChild(InstanceSlice instances) {
    ResourceLifecycle child =
        Workflow.newChildWorkflowStub(ResourceLifecycle.class, childOptions(instances));
    return Async.function(child::run, instances);
  }

  private ChildWorkflowOptions childOptions(InstanceSlice instances) {
    return ChildWorkflowOptions.newBuilder()
        .setWorkflowId(ChildIds.of(runId, instances.first(), instances.title()))
        .setTaskQueue(from.taskQueue())
        .setStaticSummary(ActivityCalls.summary(instances.title()))
        .setTypedSearchAttributes(
            SearchAttributes.newBuilder().set(SearchKeys.STACK, stack).build())
        .build();
  }
}
