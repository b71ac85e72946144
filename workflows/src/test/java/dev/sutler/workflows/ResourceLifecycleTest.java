package dev.sutler.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.Verdict;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ResourceLifecycleTest extends WorkflowFixture {

  private static final Verdict STOP = new Verdict(Verdict.Next.STOP, Duration.ZERO);

  @Test
  void runsHooksBeforeADestroyAndStepsAfterACreate() {
    int old = engine.stage("old", InstanceWork.Kind.DESTROY, 1, 2);
    engine.stage("new", InstanceWork.Kind.CREATE, 1, 2, old);

    apply();

    assertThat(engine.calls)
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
  void retriesOnATimerThatHoldsNoSlot() {
    engine.parallelism = 1;
    engine.stage("vm", InstanceWork.Kind.REPAIR, 2, 1);
    engine.failures.put("vm0 1.1", new Verdict(Verdict.Next.RETRY, Duration.ofHours(3)));

    apply();

    assertThat(engine.calls).containsSequence("vm0 1.1", "vm1 1.1", "vm0 1.2");
    assertThat(engine.between("vm0 1.1", "vm0 1.2").toHours()).isEqualTo(3);
  }

  @Test
  void anInstanceKeepsItsSlotFromStepToStep() {
    engine.parallelism = 1;
    engine.stage("vm", InstanceWork.Kind.REPAIR, 2, 2);

    apply();

    assertThat(engine.calls).containsSequence("vm0 1.1", "vm0 2.1", "vm1 1.1", "vm1 2.1");
  }

  @Test
  void waitingForAHostUsesUpNoAttempt() {
    engine.stage("vm", InstanceWork.Kind.CREATE, 1, 1);
    engine.lateHosts.add("vm");
    engine.probesToFail.set(2);

    apply();

    assertThat(engine.calls).containsSequence("create vm", "probe", "probe", "probe", "vm 1.1");
  }

  @Test
  void goesOnAfterAFailureThatIsTolerated() {
    engine.stage("vm", InstanceWork.Kind.CREATE, 1, 2);
    engine.failures.put("vm 1.1", new Verdict(Verdict.Next.CONTINUE, Duration.ZERO));

    apply();

    assertThat(engine.calls).endsWith("vm 1.1", "vm 2.1", "finish succeeded");
  }

  @Test
  void aFailureSkipsWhatDependsOnItAndNothingElse() {
    int database = engine.stage("db", InstanceWork.Kind.CREATE, 3, 2);
    int join = engine.stage("", InstanceWork.Kind.CREATE, 0, 0, database);
    engine.stage("app", InstanceWork.Kind.CREATE, 1, 0, join);
    int cache = engine.stage("cache", InstanceWork.Kind.CREATE, 1, 1);
    engine.stage("warm", InstanceWork.Kind.CREATE, 1, 0, cache);
    engine.failures.put("db0 1.1", STOP);

    failureOf(start("Apply", REQUEST));

    assertThat(engine.calls)
        .contains("db1 2.1", "db2 2.1", "change warm")
        .doesNotContain("db0 2.1", "change app")
        .endsWith("finish failed");
  }

  @Test
  void aFailedHookKeepsItsInstance() {
    engine.stage("vm", InstanceWork.Kind.DESTROY, 1, 2);
    engine.failures.put("vm 1.1", STOP);

    failureOf(start("Destroy", REQUEST));

    assertThat(engine.calls).endsWith("vm 1.1", "finish failed");
  }
}
