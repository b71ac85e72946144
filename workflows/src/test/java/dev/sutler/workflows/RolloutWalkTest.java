package dev.sutler.workflows;

import static dev.sutler.workflows.api.InstanceWork.Kind.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sutler.schemas.Names;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RolloutProgress;
import dev.sutler.schemas.RolloutProgress.State;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunResult;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.RetryDecision;
import dev.sutler.workflows.api.RolloutOutline;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.CanceledFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class RolloutWalkTest extends WorkflowFixture {

  private static final Duration DAY = Duration.ofDays(1);

  @Test
  void batchesGoInTurnBetweenWhatTheyNeedAndWhatNeedsThem() {
    int network = activities.stage("network", CREATE, 1, 0);
    int web = rollouts.stage(new RolloutOutline("web", 3, 0, null, false), 0, network);
    activities.stage("dns", CREATE, 1, 0, web);

    apply();

    assertThat(work())
        .containsExactly(
            "change network",
            "start web1",
            "change web1",
            "start web2",
            "change web2",
            "start web3",
            "change web3",
            "complete web3",
            "change dns",
            "finish succeeded");
  }

  @Test
  void failuresAddUpOverTheBatchesUntilTheyPassTheLimit() {
    rollouts.stage(new RolloutOutline("web", 5, 1, null, false), 1);
    fail("web1", "web3");

    WorkflowStub run = start("Apply", REQUEST);
    failureOf(run);

    assertThat(work())
        .contains("web2 1.1")
        .endsWith("web3 1.1", "complete web3", "stop after web3", "finish failed");
    assertThat(rolloutsOf(run))
        .containsExactly(new RolloutProgress("web", State.STOPPED, 3, 5, List.of(), 2));
  }

  @Test
  void aFailureWithinTheLimitStillFailsTheRunAndHoldsBackDependents() {
    activities.stage(
        "dns", CREATE, 1, 0, rollouts.stage(new RolloutOutline("web", 2, 1, null, false), 1));
    fail("web1");

    failureOf(start("Apply", REQUEST));

    assertThat(work()).endsWith("web2 1.1", "complete web2", "finish failed");
  }

  @Test
  void aPauseComesOnlyBetweenBatches() {
    rollouts.stage(new RolloutOutline("web", 2, 0, DAY, false), 0);

    apply();

    assertThat(activities.between("plan", "start web1")).isLessThan(DAY);
    assertThat(activities.between("complete web1", "start web2")).isBetween(DAY, DAY.plusHours(1));
    assertThat(activities.between("start web2", "finish succeeded")).isLessThan(DAY);
  }

  @Test
  void otherWorkGoesOnInAPauseAndACancelEndsIt() {
    rollouts.stage(new RolloutOutline("web", 2, 0, DAY, false), 0);
    activities.stage(
        "dns", CREATE, 1, 0, rollouts.stage(new RolloutOutline("db", 3, 0, null, false), 0));
    WorkflowStub run = start("Apply", REQUEST);
    awaitCalls("pause before web2", "change dns");
    assertThat(rolloutsOf(run))
        .containsExactly(
            new RolloutProgress("web", State.PAUSED, 2, 2, List.of(), 0),
            new RolloutProgress("db", State.COMPLETED, 3, 3, List.of(), 0));

    run.cancel();

    assertThat(failureOf(run)).isInstanceOf(CanceledFailure.class);
    assertThat(work()).doesNotContain("start web2").endsWith("finish cancelled");
  }

  @Test
  void aRejectionAlsoStopsARolloutThatPauses() {
    rollouts.stage(new RolloutOutline("web", 2, 0, null, true), 0);
    rollouts.stage(new RolloutOutline("db", 2, 0, DAY, false), 0);
    WorkflowStub run = start("Apply", REQUEST);
    awaitCalls("pause before db2");
    awaitPhase(run, Phase.AWAITING_APPROVAL);

    run.update(Names.REJECT_UPDATE, Void.class);

    awaitPhase(run, Phase.ENDED);
    assertThat(work())
        .contains("stop after web1", "stop after db1")
        .doesNotContain("start web2", "start db2");
  }

  @Test
  void theNextExecutionKeepsTheFailuresAndTheEndOfThePause() {
    rollouts.stage(new RolloutOutline("web", 4, 1, Duration.ofDays(3), false), 1);
    fail("web1", "web3");
    Instant until = Instant.ofEpochMilli(temporal.currentTimeMillis()).plus(DAY);

    failureOf(
        resume(
            new RolloutPosition(
                new RolloutProgress("web", State.PAUSED, 3, 4, List.of(), 1), until, null)));

    assertThat(work()).startsWith("start web3").endsWith("stop after web3", "finish failed");
    assertThat(Instant.ofEpochMilli(activities.times.get("start web3")))
        .isBetween(until, until.plusSeconds(3600));
  }

  @Test
  void theNextExecutionNeitherRepeatsNorAsksForABatchThatHasBegun() {
    rollouts.stage(new RolloutOutline("web", 2, 0, null, true), 0);

    resume(
            new RolloutPosition(
                new RolloutProgress("web", State.RUNNING, 2, 2, List.of(), 0),
                null,
                new RolloutPosition.Begun(List.of(1), List.of())))
        .getResult(RunResult.class);

    assertThat(work()).containsExactly("start web2", "complete web2", "finish succeeded");
  }

  private WorkflowStub resume(RolloutPosition position) {
    PlanOutline plan = new PlanOutline("digest", "summary", false, 10, activities.stages);
    return start(
        "Apply",
        REQUEST,
        new WalkProgress(
            Names.TASK_QUEUE,
            plan,
            List.of(0),
            List.of(),
            InstanceCounts.NONE,
            List.of(position),
            false));
  }

  private void fail(String... members) {
    for (String member : members) {
      activities.failures.put(
          member + " 1.1", new RetryDecision(RetryDecision.Next.STOP, Duration.ZERO));
    }
  }

  private void awaitCalls(String... calls) {
    await().atMost(Duration.ofMinutes(1)).until(() -> activities.calls.containsAll(List.of(calls)));
  }

  private List<String> work() {
    return activities.calls.stream().filter(call -> !call.matches("enqueue|plan")).toList();
  }

  private static List<RolloutProgress> rolloutsOf(WorkflowStub run) {
    return run.query(Names.STATUS_QUERY, RunProgress.class).rollouts();
  }
}
