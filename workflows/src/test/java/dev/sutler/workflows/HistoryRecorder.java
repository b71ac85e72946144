package dev.sutler.workflows;

import static dev.sutler.workflows.WorkflowFixture.REQUEST;
import static dev.sutler.workflows.WorkflowFixture.awaitPhase;
import static dev.sutler.workflows.api.InstanceWork.Kind.CREATE;
import static dev.sutler.workflows.api.InstanceWork.Kind.DESTROY;
import static dev.sutler.workflows.api.InstanceWork.Kind.PROVISION;
import static dev.sutler.workflows.api.InstanceWork.Kind.REPAIR;
import static dev.sutler.workflows.api.InstanceWork.Kind.RERUN;
import static dev.sutler.workflows.api.InstanceWork.Kind.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.schemas.Names;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.ExpiryStep;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.RetryDecision;
import dev.sutler.workflows.api.RolloutOutline;
import dev.sutler.workflows.api.RunEnd;
import io.temporal.client.WorkflowStub;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Takes the workflows down each of their paths, for {@link ReplayTest}. It is no part of the build:
 * {@code acceptance/fixtures/record} runs it, and names the server and the folder.
 */
class HistoryRecorder {
  private static final RetryDecision STOP =
      new RetryDecision(RetryDecision.Next.STOP, Duration.ZERO);

  @TestFactory
  List<DynamicTest> admission() {
    return List.of(
        path("bad-request", "refused", it -> it.start("Apply", Map.of("sauce", 1))),
        path("no-request", "refused", it -> it.start("Destroy")),
        path(
            "id-of-another-request",
            "refused",
            it -> {
              it.activities.enqueueError = "The id has been used for a different request.";
              it.start("Apply", REQUEST);
            }),
        path("repeated-id", "succeeded", it -> repeat(it, RunStatus.SUCCEEDED, null)),
        path(
            "repeated-id-of-a-failure", "failed", it -> repeat(it, RunStatus.FAILED, "It failed.")),
        path(
            "queued-then-woken",
            "succeeded",
            it -> {
              WorkflowStub run = queued(it);
              assertThatThrownBy(
                      () -> run.update(Names.QUEUED_UPDATE, Void.class, Map.of("stack", "db")))
                  .cause()
                  .hasMessageContaining("different request");
              it.grantTurn();
              run.signal(RunWorkflow.TURN_SIGNAL);
            }),
        slowPath(
            "queued-and-never-woken",
            "succeeded",
            it -> {
              queued(it);
              it.skip(Duration.ofHours(7));
              it.grantTurn();
            }),
        path("queued-then-cancelled", "cancelled", it -> queued(it).cancel()));
  }

  @TestFactory
  List<DynamicTest> planAndApproval() {
    return List.of(
        path("plan", "succeeded", it -> it.start("Plan", REQUEST)),
        path(
            "plan-fails",
            "failed",
            it -> {
              it.activities.planError = "main.tf:3: no such variable";
              it.start("Plan", REQUEST);
            }),
        path("nothing-to-do", "succeeded", it -> it.start("Apply", REQUEST)),
        path(
            "approved",
            "succeeded",
            it -> asking(it).update(Names.APPROVE_UPDATE, Void.class, Map.of("actor", "dana"))),
        path(
            "answer-without-a-permit",
            "rejected",
            it -> {
              WorkflowStub run = asking(it);
              assertThatThrownBy(
                      () -> run.update(Names.APPROVE_UPDATE, Void.class, Map.of("actor", "nobody")))
                  .cause()
                  .hasMessageContaining("Only its owner");
              run.update(Names.REJECT_UPDATE, Void.class);
            }),
        path("rejected", "rejected", it -> asking(it).update(Names.REJECT_UPDATE, Void.class)),
        slowPath("never-answered", "rejected", HistoryRecorder::asking),
        path("cancelled-while-asking", "cancelled", it -> asking(it).cancel()));
  }

  @TestFactory
  List<DynamicTest> drift() {
    return List.of(
        path("drift", "succeeded", it -> it.start("Drift", REQUEST)),
        path(
            "drift-fails",
            "failed",
            it -> {
              it.activities.planError = "The stack web has never been applied.";
              it.start("Drift", REQUEST);
            }));
  }

  @TestFactory
  List<DynamicTest> changes() {
    return List.of(
        path(
            "small-and-quick",
            "succeeded",
            it -> {
              it.activities.quick = true;
              it.activities.stage("vm", CREATE, 1, 1);
              it.activities.allShort.add("vm");
              it.start("Apply", REQUEST);
            }),
        path(
            "small-but-lasting",
            "succeeded",
            it -> {
              it.activities.quick = true;
              it.activities.earlyReturns.set(2);
              it.activities.stage("vm", CREATE, 2, 1);
              it.start("Apply", REQUEST);
            }),
        path(
            "every-change",
            "succeeded",
            it -> {
              it.activities.parallelism = 2;
              int old = it.activities.stage("old", DESTROY, 1, 2);
              int network = it.activities.stage("network", CREATE, 3, 0);
              it.activities.stage("vm", CREATE, 3, 2, old, network);
              it.activities.allShort.addAll(List.of("vm0", "vm2"));
              it.activities.stage("changed", UPDATE, 1, 1);
              it.activities.stage("mended", REPAIR, 1, 1);
              it.activities.stage("again", RERUN, 1, 2);
              it.activities.stage("record", PROVISION, 1, 2);
              it.start("Apply", REQUEST);
            }),
        path(
            "retry-host-and-tolerated-failure",
            "succeeded",
            it -> {
              it.activities.parallelism = 1;
              it.activities.stage("vm", CREATE, 2, 2);
              it.activities.lateHosts.add("vm1");
              it.activities.probesToFail.set(1);
              it.activities.failures.put(
                  "vm0 1.1", new RetryDecision(RetryDecision.Next.RETRY, Duration.ofMillis(100)));
              it.activities.failures.put(
                  "vm1 1.1", new RetryDecision(RetryDecision.Next.CONTINUE, Duration.ZERO));
              it.start("Apply", REQUEST);
            }),
        path(
            "taint-skips-dependents",
            "failed",
            it -> {
              it.activities.stage("app", CREATE, 1, 0, it.activities.stage("db", CREATE, 2, 2));
              it.activities.stage("cache", CREATE, 1, 0);
              it.activities.failures.put("db0 1.1", STOP);
              it.start("Apply", REQUEST);
            }),
        path("create-fails", "failed", it -> failToChange(it, 1)),
        path("batch-fails", "failed", it -> failToChange(it, 0)),
        path(
            "destroy-with-hooks",
            "succeeded",
            it -> {
              it.activities.stage(
                  "network", DESTROY, 1, 0, it.activities.stage("vm", DESTROY, 2, 2));
              it.start("Destroy", REQUEST);
            }),
        path(
            "hook-fails",
            "failed",
            it -> {
              it.activities.stage("vm", DESTROY, 1, 2);
              it.activities.failures.put("vm 1.1", STOP);
              it.start("Destroy", REQUEST);
            }));
  }

  @TestFactory
  List<DynamicTest> longRuns() {
    return List.of(
        path(
            "cancelled-while-waiting",
            "cancelled",
            it -> {
              it.activities.stage("vm", CREATE, 2, 1);
              it.activities.failures.put(
                  "vm0 1.1", new RetryDecision(RetryDecision.Next.RETRY, Duration.ofDays(1)));
              it.activities.lateHosts.add("vm1");
              it.activities.probesToFail.set(Integer.MAX_VALUE);
              WorkflowStub run = it.start("Apply", REQUEST);
              it.awaitCall("vm0 1.1");
              it.awaitCall("probe");
              run.cancel();
            }),
        path(
            "several-batches",
            "succeeded",
            it -> {
              it.activities.stage("many", CREATE, 110, 0);
              it.start("Apply", REQUEST);
            }),
        // The recording's server suggests continuing as new after 120 events.
        path(
            "continued-as-new",
            "succeeded",
            it -> {
              it.activities.slicesInAMoment = 2;
              int last = it.activities.stage("first", CREATE, 1, 0);
              for (int link = 0; link < 48; link++) {
                last = it.activities.stage("link" + link, CREATE, 1, 0, last);
              }
              it.activities.stage("last", CREATE, 1, 1, last);
              it.start("Apply", REQUEST);
            }));
  }

  @TestFactory
  List<DynamicTest> signals() {
    return List.of(
        path(
            "signals-early-late-and-never",
            "failed",
            it -> {
              it.activities.signalTimeout = Duration.ofSeconds(5);
              it.activities.waitingStage("vm", 3, 3);
              it.activities.reported.add("vm0");
              it.start("Apply", REQUEST);
              it.report("vm1");
            }),
        path(
            "cancelled-awaiting-a-signal",
            "cancelled",
            it -> {
              it.activities.waitingStage("vm", 2, 2);
              WorkflowStub run = it.start("Apply", REQUEST);
              it.report("vm1");
              it.awaitCall("vm1 2.1");
              run.cancel();
            }));
  }

  @TestFactory
  List<DynamicTest> rollouts() {
    return List.of(
        path(
            "rollout-stops",
            "failed",
            it -> {
              it.rollouts.stage(new RolloutOutline("web", 4, 1, Duration.ofMillis(100), false), 1);
              it.activities.failures.put("web1 1.1", STOP);
              it.activities.failures.put("web3 1.1", STOP);
              it.start("Apply", REQUEST);
            }),
        path(
            "rollout-cancelled-in-a-pause",
            "cancelled",
            it -> {
              it.rollouts.stage(new RolloutOutline("web", 2, 0, Duration.ofDays(1), false), 0);
              WorkflowStub run = it.start("Apply", REQUEST);
              it.awaitCall("pause before web2");
              run.cancel();
            }),
        path(
            "rollout-approved",
            "succeeded",
            it -> askingForBatch(it).update(Names.APPROVE_UPDATE, Void.class)),
        path(
            "rollout-rejected",
            "failed",
            it -> askingForBatch(it).update(Names.REJECT_UPDATE, Void.class)),
        // The long rollout continues as new several times while the other pauses.
        path(
            "rollouts-continued-as-new",
            "succeeded",
            it -> {
              it.rollouts.stage(new RolloutOutline("db", 2, 0, Duration.ofSeconds(5), false), 0);
              int web = it.rollouts.stage(new RolloutOutline("web", 24, 0, null, false), 0);
              it.activities.stage("dns", CREATE, 1, 1, web);
              it.start("Apply", REQUEST);
            }));
  }

  @TestFactory
  List<DynamicTest> schedules() {
    return List.of(
        path("schedule-skipped", "Nothing.", it -> it.start("ScheduledRun", FakeSchedules.REF)),
        path(
            "schedule-checks-and-mends",
            "The run drift ended as succeeded. The run apply ended as succeeded.",
            it -> {
              it.schedules.starts(RunKind.DRIFT, RunKind.APPLY);
              it.start("ScheduledRun", FakeSchedules.REF);
            }),
        path(
            "schedule-refused",
            "The run apply did not complete.",
            it -> {
              it.schedules.starts(RunKind.APPLY);
              it.activities.enqueueError = "The source is not allowed.";
              it.start("ScheduledRun", FakeSchedules.REF);
            }));
  }

  @TestFactory
  List<DynamicTest> expiry() {
    return List.of(
        path(
            "expiry",
            "ended",
            it -> {
              RunRequest destroy = RunRequest.forStack("web").build();
              it.activities.enqueueError = "The permit has lapsed.";
              it.expiries.steps.addAll(
                  List.of(
                      new ExpiryStep.Wait(Instant.now().plus(Duration.ofDays(1)), "Extended"),
                      new ExpiryStep.Wait(Instant.now(), "Until the stack expires"),
                      new ExpiryStep.Destroy("refused-destroy", destroy),
                      new ExpiryStep.Destroy("second-destroy", destroy)));
              WorkflowStub timer = it.start(ExpiryWorkflow.TYPE, "web", "default");
              it.awaitTimer();
              timer.signal(ExpiryWorkflow.CHANGED_SIGNAL);
            }));
  }

  private static WorkflowStub askingForBatch(Recording it) {
    it.rollouts.stage(new RolloutOutline("web", 2, 0, null, true), 0);
    WorkflowStub run = it.start("Apply", REQUEST);
    awaitPhase(run, Phase.AWAITING_APPROVAL);
    return run;
  }

  private static void repeat(Recording it, RunStatus status, String error) {
    RunResult earlier =
        new RunResult(
            "web", "default", "run", status, 3, 0, 0, List.of(), Map.of(), null, null, false);
    it.activities.turn = new QueuePosition.Over(new RunEnd(earlier, error));
    it.start("Apply", REQUEST);
  }

  private static WorkflowStub queued(Recording it) {
    it.activities.turn = new QueuePosition.Behind("earlier");
    WorkflowStub run = it.start("Apply", REQUEST);
    run.update(Names.QUEUED_UPDATE, Void.class, REQUEST);
    return run;
  }

  private static WorkflowStub asking(Recording it) {
    it.activities.needsApproval = true;
    it.activities.stage("vm", DESTROY, 1, 0);
    WorkflowStub run = it.start("Apply", REQUEST);
    awaitPhase(run, Phase.AWAITING_APPROVAL);
    return run;
  }

  private static void failToChange(Recording it, int steps) {
    it.activities.stage("vm", CREATE, 1, steps);
    it.activities.changeError = "The provider refused.";
    it.start("Apply", REQUEST);
  }

  private static DynamicTest path(String name, String outcome, Consumer<Recording> play) {
    return record(name, Objects.requireNonNull(System.getenv("RECORD_TEMPORAL")), outcome, play);
  }

  /** A path that takes hours or days, and so the server that skips time. */
  private static DynamicTest slowPath(String name, String outcome, Consumer<Recording> play) {
    return record(name, null, outcome, play);
  }

  private static DynamicTest record(
      String name, String address, String outcome, Consumer<Recording> play) {
    Path file = Path.of(System.getenv("RECORD_FOLDER"), name + ".jsonl.gz");
    return DynamicTest.dynamicTest(
        name,
        () -> {
          try (Recording recording = new Recording(name, address)) {
            play.accept(recording);
            assertThat(recording.outcome()).as(name).isEqualTo(outcome);
            Histories.write(file, recording.histories());
          }
        });
  }
}
