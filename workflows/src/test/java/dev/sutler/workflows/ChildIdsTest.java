package dev.sutler.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunResult;
import dev.sutler.workflows.api.InstanceWork;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import org.junit.jupiter.api.Test;

class ChildIdsTest extends WorkflowFixture {
  @Test
  void childrenOfARunWithALongIdHaveIdsThatFitAndDiffer() {
    String runId = "é".repeat(127);
    activities.stage("one", InstanceWork.Kind.CREATE, 1, 1);
    activities.stage("other", InstanceWork.Kind.CREATE, 1, 1);
    WorkflowStub run =
        temporal
            .getWorkflowClient()
            .newUntypedWorkflowStub(
                "Apply",
                WorkflowOptions.newBuilder()
                    .setTaskQueue(Names.TASK_QUEUE)
                    .setWorkflowId(runId)
                    .build());
    run.start(REQUEST);
    run.getResult(RunResult.class);

    assertThat(
            temporal.getWorkflowClient().fetchHistory(runId).getEvents().stream()
                .filter(HistoryEvent::hasChildWorkflowExecutionCompletedEventAttributes)
                .map(
                    event ->
                        event
                            .getChildWorkflowExecutionCompletedEventAttributes()
                            .getWorkflowExecution()
                            .getWorkflowId()))
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.startsWith("é") && id.getBytes(UTF_8).length <= 255);
  }
}
