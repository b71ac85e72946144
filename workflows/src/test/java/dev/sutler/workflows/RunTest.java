package dev.sutler.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.RetryDecision;
import dev.sutler.workflows.api.RunEnd;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.client.WorkflowStub;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.testing.WorkflowReplayer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunTest extends WorkflowFixture {

  @Test
  void aPlanChangesNothing() {
    activities.stage("vm", InstanceWork.Kind.CREATE, 1, 1);

    start("Plan", REQUEST).getResult(RunResult.class);

    assertThat(activities.calls).containsExactly("enqueue", "plan", "finish succeeded");
  }

  @Test
  void quickWorkTakesNoActivityTaskAndOneUpsert() throws Exception {
    activities.quick = true;

    start("Plan", REQUEST).getResult(RunResult.class);

    WorkflowExecutionHistory history = temporal.getWorkflowClient().fetchHistory("run");
    assertThat(activities.calls).containsExactly("enqueue", "plan", "finish succeeded");
    assertThat(history.getEvents())
        .noneMatch(HistoryEvent::hasActivityTaskScheduledEventAttributes)
        .filteredOn(HistoryEvent::hasUpsertWorkflowSearchAttributesEventAttributes)
        .singleElement()
        .extracting(
            it -> it.getUpsertWorkflowSearchAttributesEventAttributes().getSearchAttributes())
        .satisfies(
            it ->
                assertThat(it.getIndexedFieldsMap())
                    .containsOnlyKeys("SutlerStack", "SutlerPhase"));
    WorkflowReplayer.replayWorkflowExecution(
        history, temporal.getWorkerFactory().getWorker(Names.TASK_QUEUE));
  }

  @Test
  void aSmallRunOfShortStepsIsOneWorkflowTask() throws Exception {
    activities.quick = true;
    activities.stage("vm", InstanceWork.Kind.CREATE, 2, 1);
    activities.allShort.addAll(List.of("vm0", "vm1"));

    start("Apply", REQUEST).getResult(RunResult.class);

    WorkflowExecutionHistory history = temporal.getWorkflowClient().fetchHistory("run");
    assertThat(history.getEvents())
        .filteredOn(HistoryEvent::hasWorkflowTaskStartedEventAttributes)
        .hasSize(1);
    assertThat(history.getEvents())
        .filteredOn(HistoryEvent::hasUpsertWorkflowSearchAttributesEventAttributes)
        .hasSize(1);
    WorkflowReplayer.replayWorkflowExecution(
        history, temporal.getWorkerFactory().getWorker(Names.TASK_QUEUE));
  }

  @Test
  void anOutageIsLeftToAnActivityButAFailedPlanIsNotMadeAgain() {
    activities.quick = true;
    activities.enqueueOutages.set(1);
    activities.planError = "main.tf:3: no such variable";

    assertThat(failureOf(start("Apply", REQUEST))).hasMessageContaining(activities.planError);
    assertThat(activities.calls).containsExactly("enqueue", "enqueue", "plan", "finish failed");
  }

  @Test
  void aMalformedRequestFailsAtOnceNamingTheField() {
    Throwable failure = failureOf(start("Apply", Map.of("stack", "web", "sauce", 1)));

    assertThat(failure).hasMessageContaining("\"sauce\"");
    assertThat(activities.calls).isEmpty();
  }

  @Test
  void aMissingRequestFailsAtOnce() {
    assertThat(failureOf(start("Destroy"))).hasMessageContaining("one JSON object");
  }

  @Test
  void aSecondArgumentCannotPassForAnApprovedPlan() {
    activities.stage("vm", InstanceWork.Kind.DESTROY, 1, 0);
    WalkProgress forged =
        WalkProgress.beginning(
            Names.TASK_QUEUE, new PlanOutline("", "", false, 1, activities.stages));

    Throwable failure = failureOf(start("Apply", REQUEST, forged));

    assertThat(failure).hasMessageContaining("one argument");
    assertThat(activities.calls).isEmpty();
  }

  @Test
  void aFailedPlanClosesTheRunAndFailsWithItsCauseAndResult() {
    activities.planError = "main.tf:3: no such variable";

    ApplicationFailure failure = (ApplicationFailure) failureOf(start("Apply", REQUEST));

    assertThat(failure.getOriginalMessage()).isEqualTo(activities.planError);
    assertThat(failure.getDetails().get(RunResult.class).status()).isEqualTo(RunStatus.FAILED);
    assertThat(activities.calls).containsExactly("enqueue", "plan", "finish failed");
  }

  @Test
  void aUsedIdGivesItsRecordedOutcomeAndDoesNothing() {
    RunResult earlier =
        new RunResult(
            "web",
            "default",
            "run",
            RunStatus.SUCCEEDED,
            3,
            0,
            0,
            List.of(),
            Map.of(),
            null,
            null,
            false);
    activities.turn = new QueuePosition.Over(new RunEnd(earlier, null));

    assertThat(apply()).isEqualTo(earlier);
    assertThat(activities.calls).containsExactly("enqueue");
  }

  @Test
  void waitsBehindAnotherRunUntilItIsWoken() {
    activities.turn = new QueuePosition.Behind("earlier");
    WorkflowStub run = start("Apply", REQUEST);
    run.update(Names.QUEUED_UPDATE, Void.class, REQUEST);
    assertThat(awaitPhase(run, Phase.QUEUED).waitingBehind()).isEqualTo("earlier");
    assertThat(activities.calls).containsExactly("enqueue");

    activities.turn = new QueuePosition.Granted(Names.TASK_QUEUE);
    run.signal(RunWorkflow.TURN_SIGNAL);

    assertThat(awaitPhase(run, Phase.ENDED).waitingBehind()).isNull();
    assertThat(activities.calls).endsWith("plan", "finish succeeded");
  }

  @Test
  void tellsACallerThatAnOpenIdBelongsToAnotherRequest() {
    activities.turn = new QueuePosition.Behind("earlier");
    WorkflowStub run = start("Apply", REQUEST);

    assertThatThrownBy(() -> run.update(Names.QUEUED_UPDATE, Void.class, Map.of("stack", "other")))
        .cause()
        .hasMessageContaining("different request");
  }

  @Test
  void changesNothingUntilItsOwnPlanIsApproved() {
    activities.needsApproval = true;
    activities.stage("vm", InstanceWork.Kind.DESTROY, 1, 0);
    WorkflowStub run = start("Apply", REQUEST);
    awaitPhase(run, Phase.AWAITING_APPROVAL);

    assertThatThrownBy(
            () -> run.update(Names.APPROVE_UPDATE, Void.class, Map.of("planDigest", "other")))
        .cause()
        .hasMessageContaining("another plan");
    assertThat(activities.calls).containsExactly("enqueue", "plan");
    run.update(Names.APPROVE_UPDATE, Void.class, Map.of("actor", "dana"));

    assertThat(run.getResult(RunResult.class).status()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(activities.asked).isTrue();
    assertThat(activities.decisions).containsExactly(new Decision("dana", null, "digest"));
    assertThat(activities.calls).contains("change vm");
  }

  @Test
  void anAnswerWithoutAPermitLeavesTheRunWaiting() {
    activities.needsApproval = true;
    WorkflowStub run = start("Apply", REQUEST);
    awaitPhase(run, Phase.AWAITING_APPROVAL);

    for (String update : List.of(Names.APPROVE_UPDATE, Names.REJECT_UPDATE)) {
      assertThatThrownBy(() -> run.update(update, Void.class, Map.of("actor", "nobody")))
          .cause()
          .hasMessageContaining("Only its owner");
    }
    run.update(Names.APPROVE_UPDATE, Void.class, Map.of("actor", "dana"));

    assertThat(run.getResult(RunResult.class).status()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(activities.decisions).containsExactly(new Decision("dana", null, "digest"));
  }

  @Test
  void onlyItsRunStartsABatch() {
    activities.stage("vm", InstanceWork.Kind.CREATE, 1, 1);
    Map<String, Object> batch = Map.of("runId", "other", "first", 0, "size", 1, "parallelism", 1);

    assertThat(failureOf(start("ResourceLifecycle", batch))).hasMessageContaining("Only its run");
    assertThat(activities.calls).isEmpty();
  }

  @Test
  void aRejectionCompletesTheRunWithNoChange() {
    activities.needsApproval = true;
    activities.stage("vm", InstanceWork.Kind.DESTROY, 1, 0);
    WorkflowStub run = start("Apply", REQUEST);
    awaitPhase(run, Phase.AWAITING_APPROVAL);

    run.update(Names.REJECT_UPDATE, Void.class);

    assertThat(run.getResult(RunResult.class).status()).isEqualTo(RunStatus.REJECTED);
    assertThat(activities.calls).containsExactly("enqueue", "plan", "finish rejected");
  }

  @Test
  void sevenDaysWithoutAnAnswerIsARejection() {
    activities.needsApproval = true;

    assertThat(apply().status()).isEqualTo(RunStatus.REJECTED);
    assertThat(activities.between("plan", "finish rejected").toDays()).isEqualTo(7);
  }

  @Test
  void aCancelledRunIsStillClosed() {
    activities.stage("vm", InstanceWork.Kind.CREATE, 1, 2);
    activities.failures.put(
        "vm 1.1", new RetryDecision(RetryDecision.Next.RETRY, Duration.ofDays(1)));
    WorkflowStub run = start("Apply", REQUEST);
    await().atMost(Duration.ofMinutes(1)).until(() -> activities.calls.contains("vm 1.1"));

    run.cancel();

    awaitPhase(run, Phase.ENDED);
    assertThat(failureOf(run)).isInstanceOf(CanceledFailure.class);
    assertThat(activities.calls).endsWith("vm 1.1", "finish cancelled");
  }
}
