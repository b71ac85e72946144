package dev.sutler.workflows;

import dev.sutler.workflows.api.Batch;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.Tally;
import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowSemaphore;
import java.util.ArrayList;
import java.util.List;

/** The {@link ResourceLifecycle} workflow: starts each instance as a slot comes free. */
public final class BatchLifecycle implements ResourceLifecycle {

  @Override
  public Tally run(Batch batch) {
    List<InstanceWork> instances =
        Workflow.newLocalActivityStub(InstanceActivities.class, Calls.lookUp("List the instances"))
            .describe(batch);
    WorkflowSemaphore slots = Workflow.newWorkflowSemaphore(batch.parallelism());
    BatchDisplay display = new BatchDisplay(instances);
    List<Promise<Tally>> lives = new ArrayList<>();
    for (InstanceWork work : instances) {
      slots.acquire();
      lives.add(Async.function(new InstanceLifecycle(batch.runId(), work, slots, display)::live));
    }
    return lives.stream().map(Promise::get).reduce(Tally.NONE, Tally::plus);
  }
}
