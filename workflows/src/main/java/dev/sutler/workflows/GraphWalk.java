package dev.sutler.workflows;

import static java.util.Objects.requireNonNull;

import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceBatch;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.Stage;
import io.temporal.common.SearchAttributes;
import io.temporal.workflow.Async;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Walks a plan's graph, a batch of instances at a time and many batches at once. */
final class GraphWalk {

  /** Each instance in flight may hold a workflow thread, and each batch a pending child. */
  private static final int MOST_INSTANCES = 400;

  private static final int MOST_BATCHES = 50;

  private final String runId;
  private final String stack;
  private final WalkProgress from;
  private final RunDisplay display;
  private final ReadyInstances ready;
  private final Map<ReadyInstances.Slice, Promise<InstanceCounts>> inFlight = new LinkedHashMap<>();
  private InstanceCounts counts;

  GraphWalk(
      String runId, String stack, WalkProgress from, RunDisplay display, BatchApprovals approvals) {
    this.runId = runId;
    this.stack = stack;
    this.from = from;
    this.display = display;
    this.ready = new ReadyInstances(from);
    this.counts = from.tally();
  }

  /**
   * Goes on until nothing more can be done, or until the history has grown long.
   *
   * @return false if work is left, for a new execution to take up from {@link #position}
   */
  boolean proceed() {
    display.applying(from.plan(), counts);
    startWhatMay();
    while (!inFlight.isEmpty()) {
      Workflow.await(() -> inFlight.values().stream().anyMatch(Promise::isCompleted));
      collectEnded();
      if (!Workflow.getInfo().isContinueAsNewSuggested()) {
        startWhatMay();
      }
    }
    return !ready.hasOpenStages();
  }

  WalkProgress position() {
    return new WalkProgress(from.taskQueue(), from.plan(), ready.started(), ready.failed(), counts);
  }

  private void startWhatMay() {
    while (hasRoom()) {
      ReadyInstances.Slice slice = ready.next();
      if (slice == null) {
        return;
      }
      inFlight.put(slice, start(slice));
    }
  }

  private boolean hasRoom() {
    int parallelism = from.plan().parallelism();
    int instances = inFlight.keySet().stream().mapToInt(ReadyInstances.Slice::size).sum();
    return inFlight.size() < Math.max(MOST_BATCHES, parallelism)
        && instances < Math.max(MOST_INSTANCES, parallelism);
  }

  private void collectEnded() {
    for (ReadyInstances.Slice slice : List.copyOf(inFlight.keySet())) {
      Promise<InstanceCounts> promise = requireNonNull(inFlight.get(slice));
      if (promise.isCompleted()) {
        inFlight.remove(slice);
        InstanceCounts outcome = WorkflowFailures.countsOf(promise);
        counts = counts.plus(outcome);
        display.batchEnded(title(slice), outcome);
        ready.ended(slice, outcome.failed() == 0);
      }
    }
    display.applying(from.plan(), counts);
  }

  private static String title(ReadyInstances.Slice slice) {
    Stage stage = slice.stage();
    return slice.size() == stage.size()
        ? stage.title()
        : "%s (%d-%d of %d)"
            .formatted(
                stage.title(), slice.offset() + 1, slice.offset() + slice.size(), stage.size());
  }

  private Promise<InstanceCounts> start(ReadyInstances.Slice slice) {
    Stage stage = slice.stage();
    String title = title(slice);
    display.batchStarted(title);
    InstanceBatch batch =
        new InstanceBatch(
            runId, title, stage.first() + slice.offset(), slice.size(), from.plan().parallelism());
    if (!stage.hasSteps()) {
      InstanceActivities instances =
          Workflow.newActivityStub(
              InstanceActivities.class, ActivityCalls.activity(from.taskQueue(), title));
      return Async.function(instances::changeAll, batch);
    }
    ResourceLifecycle child =
        Workflow.newChildWorkflowStub(ResourceLifecycle.class, childOptions(batch));
    return Async.function(child::run, batch);
  }

  private ChildWorkflowOptions childOptions(InstanceBatch batch) {
    return ChildWorkflowOptions.newBuilder()
        .setWorkflowId(ChildIds.of(runId, batch.first(), batch.title()))
        .setTaskQueue(from.taskQueue())
        .setStaticSummary(ActivityCalls.summary(batch.title()))
        .setTypedSearchAttributes(
            SearchAttributes.newBuilder().set(SearchKeys.STACK, stack).build())
        .build();
  }
}
