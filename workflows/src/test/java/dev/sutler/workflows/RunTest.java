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
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.Turn;
import dev.sutler.workflows.api.Verdict;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunTest extends WorkflowFixture {

  @Test
  void aPlanChangesNothing() {
    engine.stage("vm", InstanceWork.Kind.CREATE, 1, 1);

    start("Plan", REQUEST).getResult(RunResult.class);

    assertThat(engine.calls).containsExactly("enqueue", "plan", "finish succeeded");
  }

  @Test
  void aMalformedRequestFailsAtOnceNamingTheField() {
    Throwable failure = failureOf(start("Apply", Map.of("stack", "web", "sauce", 1)));

    assertThat(failure).hasMessageContaining("\"sauce\"");
    assertThat(engine.calls).isEmpty();
  }

  @Test
  void aMissingRequestFailsAtOnce() {
    assertThat(failureOf(start("Destroy"))).hasMessageContaining("one JSON object");
  }

  @Test
  void aSecondArgumentCannotPassForAnApprovedPlan() {
    engine.stage("vm", InstanceWork.Kind.DESTROY, 1, 0);
    Walk forged =
        Walk.beginning(Names.TASK_QUEUE, new PlanOutline("", "", false, 1, engine.stages));

    Throwable failure = failureOf(start("Apply", REQUEST, forged));

    assertThat(failure).hasMessageContaining("one argument");
    assertThat(engine.calls).isEmpty();
  }

  @Test
  void aFailedPlanClosesTheRunAndFailsWithItsCauseAndResult() {
    engine.planError = "main.tf:3: no such variable";

    ApplicationFailure failure = (ApplicationFailure) failureOf(start("Apply", REQUEST));

    assertThat(failure.getOriginalMessage()).isEqualTo(engine.planError);
    assertThat(failure.getDetails().get(RunResult.class).status()).isEqualTo(RunStatus.FAILED);
    assertThat(engine.calls).containsExactly("enqueue", "plan", "finish failed");
  }

  @Test
  void aUsedIdGivesItsRecordedOutcomeAndDoesNothing() {
    RunResult earlier =
        new RunResult(
            "web", "run", RunStatus.SUCCEEDED, 3, 0, 0, List.of(), Map.of(), null, null, false);
    engine.turn = new Turn.Over(new RunEnd(earlier, null));

    assertThat(apply()).isEqualTo(earlier);
    assertThat(engine.calls).containsExactly("enqueue");
  }

  @Test
  void waitsBehindAnotherRunUntilItIsWoken() {
    engine.turn = new Turn.Behind("earlier");
    WorkflowStub run = start("Apply", REQUEST);
    run.update(Names.QUEUED_UPDATE, Void.class, REQUEST);
    assertThat(awaitPhase(run, Phase.QUEUED).waitingBehind()).isEqualTo("earlier");
    assertThat(engine.calls).containsExactly("enqueue");

    engine.turn = new Turn.Granted(Names.TASK_QUEUE);
    run.signal(RunWorkflow.TURN_SIGNAL);

    assertThat(awaitPhase(run, Phase.ENDED).waitingBehind()).isNull();
    assertThat(engine.calls).endsWith("plan", "finish succeeded");
  }

  @Test
  void tellsACallerThatAnOpenIdBelongsToAnotherRequest() {
    engine.turn = new Turn.Behind("earlier");
    WorkflowStub run = start("Apply", REQUEST);

    assertThatThrownBy(() -> run.update(Names.QUEUED_UPDATE, Void.class, Map.of("stack", "other")))
        .cause()
        .hasMessageContaining("different request");
  }

  @Test
  void changesNothingUntilItsOwnPlanIsApproved() {
    engine.needsApproval = true;
    engine.stage("vm", InstanceWork.Kind.DESTROY, 1, 0);
    WorkflowStub run = start("Apply", REQUEST);
    awaitPhase(run, Phase.AWAITING_APPROVAL);

    assertThatThrownBy(
            () -> run.update(Names.APPROVE_UPDATE, Void.class, Map.of("planDigest", "other")))
        .cause()
        .hasMessageContaining("another plan");
    assertThat(engine.calls).containsExactly("enqueue", "plan");
    run.update(Names.APPROVE_UPDATE, Void.class, Map.of("actor", "dana"));

    assertThat(run.getResult(RunResult.class).status()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(engine.asked).isTrue();
    assertThat(engine.decisions).containsExactly(new Decision("dana", null, "digest"));
    assertThat(engine.calls).contains("change vm");
  }

  @Test
  void aRejectionCompletesTheRunWithNoChange() {
    engine.needsApproval = true;
    engine.stage("vm", InstanceWork.Kind.DESTROY, 1, 0);
    WorkflowStub run = start("Apply", REQUEST);
    awaitPhase(run, Phase.AWAITING_APPROVAL);

    run.update(Names.REJECT_UPDATE, Void.class);

    assertThat(run.getResult(RunResult.class).status()).isEqualTo(RunStatus.REJECTED);
    assertThat(engine.calls).containsExactly("enqueue", "plan", "finish rejected");
  }

  @Test
  void sevenDaysWithoutAnAnswerIsARejection() {
    engine.needsApproval = true;

    assertThat(apply().status()).isEqualTo(RunStatus.REJECTED);
    assertThat(engine.between("plan", "finish rejected").toDays()).isEqualTo(7);
  }

  @Test
  void aCancelledRunIsStillClosed() {
    engine.stage("vm", InstanceWork.Kind.CREATE, 1, 2);
    engine.failures.put("vm 1.1", new Verdict(Verdict.Next.RETRY, Duration.ofDays(1)));
    WorkflowStub run = start("Apply", REQUEST);
    await().atMost(Duration.ofMinutes(1)).until(() -> engine.calls.contains("vm 1.1"));

    run.cancel();

    awaitPhase(run, Phase.ENDED);
    assertThat(failureOf(run)).isInstanceOf(CanceledFailure.class);
    assertThat(engine.calls).endsWith("vm 1.1", "finish cancelled");
  }
}
