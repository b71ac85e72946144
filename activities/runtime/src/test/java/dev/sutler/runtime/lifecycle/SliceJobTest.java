package dev.sutler.runtime.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.workflows.api.Handover;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.SliceProgress;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class SliceJobTest extends RuntimeFixture {
  private static final InstanceSlice SLICE = new InstanceSlice(RUN, "", 0, 1, 10);
  private static final String ELEVEN =
      oneStep("true", "").replace("  provisioner", "  count = 11\n  provisioner");
  private static final Handover AT_THE_STEP = new Handover(0, false, true, 0);

  @Test
  void aStepThatLastsIsHandedOverByEveryWorkerAndRunsOnce() throws Exception {
    Sessions first = worker("disk-a");
    RunSession session = planned(first, blockingStep());
    assertThat(advance(session).handovers()).containsExactly(AT_THE_STEP);
    assertThat(advance(session).handovers()).containsExactly(AT_THE_STEP);
    eventually().until(() -> starts() == 1);
    first.close();

    RunSession restarted = worker("disk-a").of(RUN);
    assertThat(advance(restarted).handovers()).containsExactly(AT_THE_STEP);
    letStepEnd();
    restarted.jobs().start(attempt(1), () -> "not joined").get();

    assertThat(statuses()).containsExactly(InstanceStatus.READY);
    assertThat(starts()).isEqualTo(1);
    assertThat(output()).containsExactly("before", "after");
    assertThat(advance(restarted, 0))
        .isEqualTo(new SliceProgress(List.of(), List.of(), InstanceCounts.NONE, true));
  }

  @Test
  void aFailureIsHandedOverAgainFromTheStore() throws Exception {
    Sessions first = worker("disk-a");
    assertThat(advance(planned(first, oneStep("exit 3", ""))).handovers())
        .containsExactly(AT_THE_STEP);
    eventually().until(() -> statuses().equals(List.of(InstanceStatus.TAINTED)));
    first.close();

    assertThat(advance(worker("disk-b").of(RUN)).handovers()).containsExactly(AT_THE_STEP);
    assertThat(starts()).isEqualTo(1);
  }

  @Test
  void nothingBeginsLongAfterTheWorkflowLastAsked() throws Exception {
    RunSession session = planned(worker("disk-a"), ELEVEN);
    for (int other = 1; other <= 10; other++) {
      session.slots().take(other);
    }
    Future<SliceProgress> asked = ask(session, Set.of(), Set.of());
    eventually()
        .until(
            () ->
                Thread.getAllStackTraces().values().stream()
                    .flatMap(Arrays::stream)
                    .anyMatch(frame -> frame.getMethodName().equals("acquireSpare")));
    long began = System.nanoTime();
    eventually().until(() -> System.nanoTime() - began > SliceJob.HOLD_AFTER_NANOS);

    session.slots().release(1);

    assertThat(asked.get().over()).isFalse();
    assertThat(statuses()).isEmpty();
    eventually().until(() -> statuses().isEmpty() ? advance(session).over() : starts() == 1);
  }

  @Test
  void anInstanceThatTheWorkflowKnowsAsFinishedIsOnlyCounted() throws Exception {
    RunSession session = planned(worker("disk-a"), oneStep("true", ""));

    assertThat(ask(session, Set.of(), Set.of(0)).get())
        .isEqualTo(new SliceProgress(List.of(), List.of(0), new InstanceCounts(1, 0, 0, 0), true));
    assertThat(starts()).isZero();
  }

  private static Future<SliceProgress> ask(
      RunSession session, Set<Integer> taken, Set<Integer> finished) {
    return session
        .jobs()
        .start(new Object(), () -> SliceJob.advance(session, SLICE, taken, finished));
  }

  private static SliceProgress advance(RunSession session, Integer... taken) throws Exception {
    return ask(session, Set.of(taken), Set.of()).get();
  }
}
