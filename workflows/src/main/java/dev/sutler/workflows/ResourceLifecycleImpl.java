package dev.sutler.workflows;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.sutler.workflows.api.Handover;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.SliceListener;
import dev.sutler.workflows.api.SliceProgress;
import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowSemaphore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Takes over each instance of a slice that needs a workflow, while the worker takes the others
 * through their short steps. If they wait for signals, all of them need it from the start.
 */
public final class ResourceLifecycleImpl implements ResourceLifecycle {
  private final WaitingInstances waiting = new WaitingInstances();
  private final List<Promise<InstanceCounts>> outcomes = new ArrayList<>();

  @Override
  public InstanceCounts run(InstanceSlice slice) {
    if (!Workflow.getInfo().getParentWorkflowId().equals(Optional.of(slice.runId()))) {
      throw WorkflowFailures.refusal(
          "Only its run may start a ResourceLifecycle. Start an Apply or a Destroy.");
    }
    List<InstanceWork> instances = describe(slice);
    boolean workerLeads = !waitForSignals(instances) && Slices.sharesActivities();
    SliceDisplay display =
        new SliceDisplay(instances, workerLeads ? "queued, or at its short steps" : "queued");
    if (workerLeads) {
      takeOver(slice, instances, display);
    } else {
      startAll(slice, instances, display);
    }
    InstanceCounts counts =
        outcomes.stream().map(Promise::get).reduce(InstanceCounts.NONE, InstanceCounts::plus);
    if (counts.failed() > 0
        && Workflow.getVersion("fail-with-instances", Workflow.DEFAULT_VERSION, 1) >= 1) {
      throw WorkflowFailures.ofSlice(display.describeFailures(), counts);
    }
    return counts;
  }

  private static List<InstanceWork> describe(InstanceSlice slice) {
    String summary = "List the instances";
    if (!QuickTries.areEnabled()) {
      return Workflow.newLocalActivityStub(InstanceActivities.class, ActivityCalls.local(summary))
          .describe(slice);
    }
    String taskQueue = Workflow.getInfo().getTaskQueue();
    return QuickTries.of(InstanceActivities.class, summary, quick -> quick.describe(slice))
        .orElseGet(
            () ->
                Workflow.newActivityStub(
                        InstanceActivities.class, ActivityCalls.activity(taskQueue, summary))
                    .describe(slice));
  }

  private void takeOver(InstanceSlice slice, List<InstanceWork> instances, SliceDisplay display) {
    InstanceActivities activities =
        Workflow.newActivityStub(
            InstanceActivities.class,
            ActivityCalls.activity(Workflow.getInfo().getTaskQueue(), "Run the short steps"));
    WorkflowSemaphore window = Workflow.newWorkflowSemaphore(slice.parallelism());
    Map<Integer, InstanceWork> byOperation = new HashMap<>();
    instances.forEach(work -> byOperation.put(work.operation(), work));
    List<Integer> taken = new ArrayList<>();
    List<Integer> finished = List.of();
    SliceProgress progress;
    do {
      progress = activities.advance(slice, taken, finished);
      progress.finished().stream()
          .filter(not(finished::contains))
          .map(byOperation::get)
          .forEach(display::succeeded);
      finished = progress.finished();
      for (Handover handover : progress.handovers()) {
        InstanceWork work = requireNonNull(byOperation.get(handover.operation()));
        taken.add(handover.operation());
        var instance = new InstanceLifecycle(slice.runId(), work, window, display, waiting);
        outcomes.add(Async.function(instance::takeOver, handover));
      }
    } while (!progress.over());
    outcomes.add(Workflow.newPromise(progress.counts()));
  }

  /**
   * Starts the instances in order, in a sliding window. That keeps activities from being scheduled
   * only to wait; it is the worker that enforces {@code -parallelism}, for the whole run.
   */
  private void startAll(InstanceSlice slice, List<InstanceWork> instances, SliceDisplay display) {
    WorkflowSemaphore window = Workflow.newWorkflowSemaphore(slice.parallelism());
    Workflow.registerListener(waiting);
    for (InstanceWork work : instances) {
      resumeDue(window);
      proceed(new InstanceLifecycle(slice.runId(), work, window, display, waiting), window);
    }
    if (waitForSignals(instances)) {
      awaitReports(slice, window);
    }
  }

  private static boolean waitForSignals(List<InstanceWork> instances) {
    return instances.stream()
        .flatMap(work -> work.steps().stream())
        .anyMatch(InstanceWork.StepOutline::waits);
  }

  private void proceed(InstanceLifecycle instance, WorkflowSemaphore window) {
    window.acquire();
    outcomes.add(Async.function(instance::proceed));
  }

  private void resumeDue(WorkflowSemaphore window) {
    while (waiting.hasDue()) {
      proceed(waiting.takeDue().orElseThrow(), window);
    }
  }

  /** Returns when no instance waits or is at work. */
  private void awaitReports(InstanceSlice slice, WorkflowSemaphore window) {
    resumeUntil(this::isIdle, window);
    if (!waiting.isEmpty()) {
      Workflow.newUntypedExternalWorkflowStub(slice.runId())
          .signal(SliceListener.SIGNAL, slice.first());
      resumeUntil(() -> isIdle() && waiting.isEmpty(), window);
    }
  }

  private void resumeUntil(BooleanSupplier condition, WorkflowSemaphore window) {
    do {
      Workflow.await(() -> waiting.hasDue() || condition.getAsBoolean());
      resumeDue(window);
    } while (!condition.getAsBoolean());
  }

  private boolean isIdle() {
    return outcomes.stream().allMatch(Promise::isCompleted);
  }
}
