package dev.sutler.runtime.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.terraform.state.InstanceStatus;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import org.junit.jupiter.api.Test;

class OrphanedRunReaperTest extends TemporalFixture {

  @Test
  void closesARunThatTemporalDoesNotKnowAndLetsTheNextGo() {
    queue().enqueue(submission("orphan", RunKind.APPLY, ""));
    WorkflowStub next = apply(RUN, oneStep("echo hello", ""));

    try (TemporalWorker unused = startWorker()) {
      assertThat(next.getResult(RunResult.class).added()).isOne();
    }

    assertThat(run("orphan").end().result().status()).isEqualTo(RunStatus.TERMINATED);
    assertThat(output()).containsExactly("hello");
  }

  @Test
  void stopsTheStepOfATerminatedWorkflowAndTaintsItsInstance() throws Exception {
    WorkflowStub workflow =
        apply(RUN, oneStep("echo $$; while [ -d \\\"$OUT\\\" ]; do sleep 0.05; done", ""));

    try (TemporalWorker unused = startWorker()) {
      eventually().until(() -> !output().isEmpty());
      ProcessHandle step = ProcessHandle.of(Long.parseLong(output().get(0))).orElseThrow();
      assertThat(run(RUN).end()).isNull();

      workflow.terminate("by an operator");

      eventually().until(() -> run(RUN).end() != null);
      // A process that has ended has no command, even while nobody has collected its status.
      eventually().until(() -> step.info().command().isEmpty());
    }

    assertThat(run(RUN).end().result().status()).isEqualTo(RunStatus.TERMINATED);
    assertThat(starts()).isOne();
    assertThat(statuses()).containsExactly(InstanceStatus.TAINTED);
    assertThat(events())
        .endsWith(EventType.STEP_FAILED, EventType.RESOURCE_TAINTED, EventType.RUN_FAILED);
  }

  private TemporalWorker startWorker() {
    return TemporalWorker.start(
        temporal.getWorkflowServiceStubs(), NAMESPACE, store, environment("disk-a"), "a");
  }

  private WorkflowStub apply(String id, String configuration) {
    var options = WorkflowOptions.newBuilder().setTaskQueue(Names.TASK_QUEUE).setWorkflowId(id);
    WorkflowStub workflow =
        temporal.getWorkflowClient().newUntypedWorkflowStub("Apply", options.build());
    workflow.start(request(configuration));
    return workflow;
  }
}
