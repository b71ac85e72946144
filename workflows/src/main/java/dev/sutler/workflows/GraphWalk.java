package dev.sutler.workflows;

import static java.util.Objects.requireNonNull;

import dev.sutler.workflows.api.Batch;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.Stage;
import dev.sutler.workflows.api.Tally;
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
  private final Walk from;
  private final RunDisplay display;
  private final Frontier frontier;
  private final Map<Frontier.Slice, Promise<Tally>> inFlight = new LinkedHashMap<>();
  private Tally tally;

  GraphWalk(String runId, String stack, Walk from, RunDisplay display) {
    this.runId = runId;
    this.stack = stack;
    this.from = from;
    this.display = display;
    this.frontier = new Frontier(from);
    this.tally = from.tally();
  }

  /**
   * Goes on until nothing more can be done, or until the history has grown long.
   *
   * @return false if work is left, for a new execution to take up from {@link #position}
   */
  boolean proceed() {
    display.applying(from.plan(), tally);
    startWhatMay();
    while (!inFlight.isEmpty()) {
      Workflow.await(() -> inFlight.values().stream().anyMatch(Promise::isCompleted));
      collectEnded();
      if (!Workflow.getInfo().isContinueAsNewSuggested()) {
        startWhatMay();
      }
    }
    return !frontier.hasOpenStages();
  }

  Walk position() {
    return new Walk(from.taskQueue(), from.plan(), frontier.started(), frontier.failed(), tally);
  }

  private void startWhatMay() {
    while (hasRoom()) {
      Frontier.Slice slice = frontier.next();
      if (slice == null) {
        return;
      }
      inFlight.put(slice, start(slice));
    }
  }

  private boolean hasRoom() {
    int parallelism = from.plan().parallelism();
    int instances = inFlight.keySet().stream().mapToInt(Frontier.Slice::size).sum();
    return inFlight.size() < Math.max(MOST_BATCHES, parallelism)
        && instances < Math.max(MOST_INSTANCES, parallelism);
  }

  private void collectEnded() {
    for (Frontier.Slice slice : List.copyOf(inFlight.keySet())) {
      Promise<Tally> promise = requireNonNull(inFlight.get(slice));
      if (promise.isCompleted()) {
        inFlight.remove(slice);
        Tally outcome = promise.get();
        tally = tally.plus(outcome);
        display.batchEnded(title(slice), outcome);
        frontier.ended(slice, outcome.failed() == 0);
      }
    }
    display.applying(from.plan(), tally);
  }

  private static String title(Frontier.Slice slice) {
    Stage stage = slice.stage();
    return slice.size() == stage.size()
        ? stage.title()
        : "%s (%d-%d of %d)"
            .formatted(
                stage.title(), slice.offset() + 1, slice.offset() + slice.size(), stage.size());
  }

  private Promise<Tally> start(Frontier.Slice slice) {
    Stage stage = slice.stage();
    String title = title(slice);
    display.batchStarted(title);
    Batch batch =
        new Batch(
            runId, title, stage.first() + slice.offset(), slice.size(), from.plan().parallelism());
    if (!stage.hasSteps()) {
      InstanceActivities instances =
          Workflow.newActivityStub(
              InstanceActivities.class, Calls.activity(from.taskQueue(), title));
      return Async.function(instances::changeAll, batch);
    }
    ResourceLifecycle child =
        Workflow.newChildWorkflowStub(ResourceLifecycle.class, childOptions(batch));
    return Async.function(child::run, batch);
  }

  private ChildWorkflowOptions childOptions(Batch batch) {
    return ChildWorkflowOptions.newBuilder()
        .setWorkflowId("%s/%d %s".formatted(runId, batch.first(), Calls.summary(batch.title())))
        .setTaskQueue(from.taskQueue())
        .setStaticSummary(Calls.summary(batch.title()))
        .setTypedSearchAttributes(
            SearchAttributes.newBuilder().set(SearchKeys.STACK, stack).build())
        .build();
  }
}
