package dev.sutler.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The client against a stand-in for the engine, which the worker's tests put in its place. */
class SutlerClientTest {

  private static final RunRequest REQUEST = RunRequest.forStack("web").build();
  private static final Decision YES = new Decision("ann", null, null);

  private final TestWorkflowEnvironment temporal =
      TestWorkflowEnvironment.newInstance(
          TestEnvironmentOptions.newBuilder().setUseTimeskipping(false).build());
  private final SutlerClient client =
      new SutlerClient(temporal.getWorkflowServiceStubs(), temporal.getNamespace());

  @WorkflowInterface
  public interface Apply {
    @WorkflowMethod
    RunResult run(JsonNode request, int executions);

    @UpdateMethod
    void queued(JsonNode request);

    @UpdateMethod
    void approve(JsonNode decision);
  }

  /** Once approved, it continues as new twice. */
  public static final class LongRun implements Apply {
    private boolean approved;

    @Override
    public RunResult run(JsonNode request, int executions) {
      Workflow.await(() -> executions > 0 || (approved && Workflow.isEveryHandlerFinished()));
      if (executions < 2) {
        Workflow.continueAsNew(request, executions + 1);
      }
      return new RunResult(
          "web",
          "default",
          "1",
          RunStatus.SUCCEEDED,
          executions,
          0,
          0,
          List.of(),
          Map.of(),
          null,
          null,
          false);
    }

    @Override
    public void queued(JsonNode request) {}

    @Override
    public void approve(JsonNode decision) {
      approved = true;
    }
  }

  @BeforeEach
  void startTheWorker() {
    temporal.newWorker(Names.TASK_QUEUE).registerWorkflowImplementationTypes(LongRun.class);
    temporal.start();
  }

  @AfterEach
  void stopTemporal() {
    temporal.close();
  }

  @Test
  void awaitsARunThatContinuesAsNew() {
    RunHandle run = client.start(RunKind.APPLY, "1", REQUEST);
    assertThatThrownBy(() -> run.await(Duration.ofMillis(200)))
        .isInstanceOf(TimeoutException.class);

    run.approve(YES);

    assertThat(run.await().added()).isEqualTo(2);
    assertThat(client.run("1").await()).isEqualTo(run.await());
  }

  @Test
  void aCancelledRunSaysSo() {
    RunHandle run = client.start(RunKind.APPLY, "1", REQUEST);

    run.cancel("no longer wanted");

    assertThatThrownBy(run::await)
        .isInstanceOfSatisfying(
            RunFailedException.class, e -> assertThat(e.status()).isEqualTo(RunStatus.CANCELLED));
  }

  @Test
  void refusesToActOnARunThatIsNotThere() {
    RunHandle run = client.run("absent");

    assertThat(List.<Runnable>of(run::await, run::status, run::cancel, () -> run.approve(YES)))
        .allSatisfy(
            call ->
                assertThatThrownBy(call::run)
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("absent"));
  }
}
