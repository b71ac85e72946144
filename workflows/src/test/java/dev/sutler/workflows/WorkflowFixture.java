package dev.sutler.workflows;

import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.sutler.schemas.Names;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunResult;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Temporal's time-skipping test server, with the real workflows on a {@link FakeActivities}. */
abstract class WorkflowFixture {

  static final Map<String, String> REQUEST = Map.of("stack", "web");

  final FakeActivities activities = new FakeActivities();
  final FakeRollouts rollouts = new FakeRollouts(activities);
  final ShortHistories histories = new ShortHistories();
  TestWorkflowEnvironment temporal;

  @BeforeEach
  void startTemporal() {
    var options =
        TestEnvironmentOptions.newBuilder()
            .setWorkflowServiceStubsOptions(
                WorkflowServiceStubsOptions.newBuilder()
                    .addGrpcClientInterceptor(histories)
                    .build())
            .setWorkflowClientOptions(Workflows.clientOptions("default"));
    SearchKeys.ALL.forEach(
        key ->
            options.registerSearchAttribute(
                key.getName(), IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD));
    temporal = TestWorkflowEnvironment.newInstance(options.build());
    Worker worker =
        temporal.newWorker(
            Names.TASK_QUEUE,
            WorkerOptions.newBuilder().setDefaultDeadlockDetectionTimeout(60_000).build());
    Workflows.registerOn(worker);
    worker.registerActivitiesImplementations(activities, rollouts);
    temporal.start();
  }

  @AfterEach
  void stopTemporal() {
    temporal.close();
  }

  WorkflowStub start(String type, Object... arguments) {
    WorkflowStub run =
        temporal
            .getWorkflowClient()
            .newUntypedWorkflowStub(
                type,
                WorkflowOptions.newBuilder()
                    .setTaskQueue(Names.TASK_QUEUE)
                    .setWorkflowId("run")
                    .build());
    run.start(arguments);
    return run;
  }

  RunResult apply() {
    return start("Apply", REQUEST).getResult(RunResult.class);
  }

  static Throwable failureOf(WorkflowStub run) {
    return catchThrowableOfType(WorkflowFailedException.class, () -> run.getResult(RunResult.class))
        .getCause();
  }

  static RunProgress awaitPhase(WorkflowStub run, Phase phase) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> run.query(Names.STATUS_QUERY, RunProgress.class),
            status -> status.phase() == phase);
  }
}
