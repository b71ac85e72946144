package dev.sutler.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.workflows.api.Handover;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.RetryDecision;
import io.temporal.api.history.v1.HistoryEvent;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResourceLifecycleTest extends WorkflowFixture {

  private static final RetryDecision STOP =
      new RetryDecision(RetryDecision.Next.STOP, Duration.ZERO);

  @Test
  void runsHooksBeforeADestroyAndStepsAfterACreate() {
    int old = activities.stage("old", InstanceWork.Kind.DESTROY, 1, 2);
    activities.stage("new", InstanceWork.Kind.CREATE, 1, 2, old);

    apply();

    assertThat(activities.calls)
        .containsExactly(
            "enqueue",
            "plan",
            "old 1.1",
            "old 2.1",
            "destroy old",
            "create new",
            "new 1.1",
            "new 2.1",
            "finish succeeded");
  }

  @Test
  void shortStepsNeedNoChild() {
    activities.stage("vm", InstanceWork.Kind.CREATE, 2, 2);
    activities.allShort.addAll(List.of("vm0", "vm1"));
    activities.earlyReturns.set(2);

    apply();

    assertThat(activities.calls)
        .containsExactly(
            "enqueue", "plan", "advance after []", "advance after [0]", "finish succeeded");
    assertThat(temporal.getWorkflowClient().fetchHistory("run").getEvents())
        .noneMatch(HistoryEvent::hasChildWorkflowExecutionStartedEventAttributes);
  }

  @Test
  void takesEachInstanceOverWhereTheWorkerLeftIt() {
    activities.stage("vm", InstanceWork.Kind.CREATE, 3, 2);
    activities.replaceAll();
    activities.places.put("vm0", new Handover(0, true, true, 1));
    activities.places.put("vm1", new Handover(1, false, true, 1));
    activities.allShort.add("vm2");

    apply();

    assertThat(activities.calls)
        .filteredOn(call -> call.contains("vm0"))
        .containsExactly("old vm0 2.1", "destroy old vm0", "create vm0", "vm0 1.1", "vm0 2.1");
    assertThat(activities.calls)
        .filteredOn(call -> call.contains("vm1") || call.contains("vm2"))
        .containsExactly("vm1 2.1");
  }

  @Test
  void blocksWithoutStepsShareActivitiesButPassNoBlockWithSteps() {
    activities.slicesInAMoment = 2;
    int a = activities.stage("a", InstanceWork.Kind.CREATE, 1, 0);
    int join = activities.stage("", InstanceWork.Kind.CREATE, 0, 0, a);
    int b = activities.stage("b", InstanceWork.Kind.CREATE, 1, 0, join);
    int c = activities.stage("c", InstanceWork.Kind.CREATE, 1, 0, b);
    int d = activities.stage("d", InstanceWork.Kind.CREATE, 1, 0, a, c);
    int vm = activities.stage("vm", InstanceWork.Kind.REPAIR, 1, 1, d);
    activities.stage("e", InstanceWork.Kind.CREATE, 1, 0, a, vm);

    apply();

    assertThat(String.join(", ", activities.calls))
        .endsWith(
            "plan, group of 5, change a, change b, group of 2, change c, change d, vm 1.1,"
                + " change e, finish succeeded");
  }

  @Test
  void retriesOnATimerThatHoldsNoSlot() {
    activities.parallelism = 1;
    activities.stage("vm", InstanceWork.Kind.REPAIR, 2, 1);
    activities.endWithSignals();
    activities.failures.put(
        "vm0 1.1", new RetryDecision(RetryDecision.Next.RETRY, Duration.ofHours(3)));

    apply();

    assertThat(activities.calls).containsSequence("vm0 1.1", "vm1 1.1", "check vm1", "vm0 1.2");
    assertThat(activities.between("vm0 1.1", "vm0 1.2").toHours()).isEqualTo(3);
  }

  @Test
  void aReplacementKeepsAChosenSlotThroughItsHookItsWaitForTheHostAndItsRetry() {
    activities.parallelism = 1;
    activities.stage("vm", InstanceWork.Kind.CREATE, 2, 1);
    activities.replaceAll();
    activities.endWithSignals();
    activities.lateHosts.add("old vm0");
    activities.failures.put(
        "vm0 1.1", new RetryDecision(RetryDecision.Next.RETRY, Duration.ofHours(3)));

    apply();

    assertThat(activities.calls)
        .containsSequence(
            "probe",
            "old vm0 1.1",
            "destroy old vm0",
            "create vm0",
            "vm0 1.1",
            "vm0 1.2",
            "check vm0",
            "old vm1 1.1");
  }

  @Test
  void anInstanceKeepsItsSlotFromStepToStep() {
    activities.parallelism = 1;
    activities.stage("vm", InstanceWork.Kind.REPAIR, 2, 2);
    activities.endWithSignals();

    apply();

    assertThat(activities.calls)
        .containsSequence("vm0 1.1", "vm0 2.1", "check vm0", "vm1 1.1", "vm1 2.1");
  }

  @Test
  void waitingForAHostUsesUpNoAttempt() {
    activities.stage("vm", InstanceWork.Kind.CREATE, 1, 1);
    activities.lateHosts.add("vm");
    activities.probesToFail.set(2);

    apply();

    assertThat(activities.calls).containsSequence("create vm", "probe", "probe", "probe", "vm 1.1");
  }

  @Test
  void goesOnAfterAFailureThatIsTolerated() {
    activities.stage("vm", InstanceWork.Kind.CREATE, 1, 2);
    activities.failures.put(
        "vm 1.1", new RetryDecision(RetryDecision.Next.CONTINUE, Duration.ZERO));

    apply();

    assertThat(activities.calls).endsWith("vm 1.1", "vm 2.1", "finish succeeded");
  }

  @Test
  void aFailureSkipsWhatDependsOnItAndNothingElse() {
    int database = activities.stage("db", InstanceWork.Kind.CREATE, 3, 2);
    int join = activities.stage("", InstanceWork.Kind.CREATE, 0, 0, database);
    activities.stage("app", InstanceWork.Kind.CREATE, 1, 0, join);
    int cache = activities.stage("cache", InstanceWork.Kind.CREATE, 1, 1);
    activities.stage("warm", InstanceWork.Kind.CREATE, 1, 0, cache);
    activities.failures.put("db0 1.1", STOP);

    failureOf(start("Apply", REQUEST));

    assertThat(activities.calls)
        .contains("db1 2.1", "db2 2.1", "change warm")
        .doesNotContain("db0 2.1", "change app")
        .endsWith("finish failed");
  }

  @Test
  void aFailedHookKeepsItsInstance() {
    activities.stage("vm", InstanceWork.Kind.DESTROY, 1, 2);
    activities.failures.put("vm 1.1", STOP);

    failureOf(start("Destroy", REQUEST));

    assertThat(activities.calls).endsWith("vm 1.1", "finish failed");
  }
}
