package dev.sutler.workflows;

import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.InstanceWork;
import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowSemaphore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Starts a slice's instances in order, in a sliding window. The window keeps activities from being
 * scheduled only to wait; it is the worker that enforces {@code -parallelism}, for the whole run.
 */
public final class ResourceLifecycleImpl implements ResourceLifecycle {

  @Override
  public InstanceCounts run(InstanceSlice slice) {
    if (!Workflow.getInfo().getParentWorkflowId().equals(Optional.of(slice.runId()))) {
      throw WorkflowFailures.refusal(
          "Only its run may start a ResourceLifecycle. Start an Apply or a Destroy.");
    }
    List<InstanceWork> instances =
        Workflow.newLocalActivityStub(
                InstanceActivities.class, ActivityCalls.local("List the instances"))
            .describe(slice);
    WorkflowSemaphore window = Workflow.newWorkflowSemaphore(slice.parallelism());
    SliceDisplay display = new SliceDisplay(instances);
    List<Promise<InstanceCounts>> outcomes = new ArrayList<>();
    for (InstanceWork work : instances) {
      window.acquire();
      outcomes.add(
          Async.function(new InstanceLifecycle(slice.runId(), work, window, display)::run));
    }
    InstanceCounts counts =
        outcomes.stream().map(Promise::get).reduce(InstanceCounts.NONE, InstanceCounts::plus);
    if (counts.failed() > 0
        && Workflow.getVersion("fail-with-instances", Workflow.DEFAULT_VERSION, 1) >= 1) {
      throw WorkflowFailures.ofSlice(display.describeFailures(), counts);
    }
    return counts;
  }
}
