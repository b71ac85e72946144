package dev.sutler.runtime.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.lifecycle.ProviderCalls;
import dev.sutler.runtime.run.RunCloser;
import dev.sutler.runtime.run.RunPlanner;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunStatus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class SessionsTest extends RuntimeFixture {
  private static final String ELEVEN = "resource \"terraform_data\" \"a\" { count = 11 }";

  @Test
  void takingARunOverFencesTheWorkerThatHadIt() {
    RunSession old = planned(worker("disk-a"), ELEVEN);
    RunSession next = worker("disk-b").of(RUN);

    assertThatThrownBy(() -> log(old, "from the old")).isInstanceOf(RetryableException.class);
    log(next, "from the next");

    assertThat(output()).containsExactly("from the next");
  }

  @Test
  void aWorkerThatWasFencedTakesTheRunOnAfresh() {
    Sessions worker = worker("disk-a");
    RunSession old = planned(worker, ELEVEN);
    assertThat(worker.of(RUN)).isSameAs(old);
    worker("disk-b").of(RUN);
    assertThatThrownBy(() -> log(old, "lost")).isInstanceOf(RetryableException.class);

    log(worker.of(RUN), "back");

    assertThat(output()).containsExactly("back");
  }

  @Test
  void aRunThatHasEndedTakesNoWriteAndNoSession() throws Exception {
    RunSession session = planned(worker("disk-a"), ELEVEN);
    new RunCloser(session).close(RunStatus.CANCELLED, null);

    assertThatThrownBy(() -> log(session, "late")).isInstanceOf(RetryableException.class);
    assertThatThrownBy(() -> worker("disk-b").of(RUN))
        .isInstanceOf(NonRetryableException.class)
        .hasMessageContaining("is not open");
  }

  @Test
  void aRepeatedActivityJoinsTheJobOfTheFirst() throws Exception {
    RunJobs jobs = planned(worker("disk-a"), ELEVEN).jobs();
    CompletableFuture<String> gate = new CompletableFuture<>();

    CompletableFuture<String> first = jobs.start("key", gate::get);
    CompletableFuture<String> repeat = jobs.start("key", () -> "second");
    gate.complete("first");

    assertThat(List.of(first.get(), repeat.get())).containsOnly("first");
  }

  @Test
  void theEleventhOperationWaitsUntilOneOfTenGivesUpItsSlot() throws Exception {
    ParallelismSlots slots = planned(worker("disk-a"), ELEVEN).slots();
    for (int operation = 0; operation < 10; operation++) {
      slots.take(operation);
    }
    slots.take(0);

    Future<Boolean> eleventh = waiting(() -> slots.take(10), Thread.State.TIMED_WAITING);

    slots.release(3);
    assertThat(eleventh.get()).isTrue();
  }

  @Test
  void anInstanceThatHasBegunGetsASlotBeforeOneThatHasNot() throws Exception {
    RunSession session = planned(worker("disk-a"), ELEVEN);
    ParallelismSlots slots = session.slots();
    for (int operation = 0; operation < 10; operation++) {
      slots.take(operation);
    }
    Future<Boolean> fresh = waiting(() -> slots.await(10), Thread.State.WAITING);
    Future<Boolean> begun = waiting(() -> slots.take(11), Thread.State.TIMED_WAITING);

    slots.release(0);
    assertThat(begun.get()).isTrue();
    assertThat(fresh).isNotDone();
    slots.release(1);
    assertThat(fresh.get()).isTrue();
  }

  @Test
  void inARolloutAnOldInstanceLeavesItsSlotToItsReplacement() throws Exception {
    String fleet =
        "resource \"terraform_data\" \"a\" {\n count = 12\n triggers_replace = %d\n lifecycle {\n rollout { batch = 12 }\n }\n}\n";
    Sessions worker = worker("disk-a");
    RunSession first = planned(worker, fleet.formatted(1));
    for (int operation = 0; operation < 12; operation++) {
      new ProviderCalls(first, operation).call();
    }
    new RunCloser(first).close(RunStatus.SUCCEEDED, null);
    queue().enqueue(submission("run-2", RunKind.APPLY, fleet.formatted(2)));
    RunSession second = worker.of("run-2");
    new RunPlanner(second).plan();
    for (int destroy = 0; destroy < 10; destroy++) {
      new ProviderCalls(second, destroy).call();
    }

    Future<Boolean> eleventh =
        waiting(() -> new ProviderCalls(second, 10).call(), Thread.State.TIMED_WAITING);
    assertThat(statuses()).hasSize(2);
    new ProviderCalls(second, second.slots().replacements().createAfter(0).orElseThrow()).call();
    assertThat(eleventh.get()).isTrue();
  }

  private static Future<Boolean> waiting(ThrowingRunnable work, Thread.State state) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              work.run();
              return true;
            });
    Thread waiter = new Thread(task);
    waiter.start();
    eventually().until(() -> waiter.getState() == state);
    assertThat(task).isNotDone();
    return task;
  }

  private interface ThrowingRunnable {
    void run() throws InterruptedException;
  }

  @Test
  void onlyARunThatWaitsForASignalIsLetGoOnceItIsIdle() throws Exception {
    Sessions worker = worker("disk-a");
    RunSession plain = planned(worker, ELEVEN);
    worker.dropAwaitingSignals(Duration.ZERO);
    assertThat(worker.has(RUN)).isTrue();
    new RunCloser(plain).close(RunStatus.CANCELLED, null);

    String waits =
        """
        resource "sutler_signal" "up" {}
        resource "terraform_data" "a" {
          provisioner "wait" { signal = sutler_signal.up.id }
        }
        """;
    queue().enqueue(submission("waits", RunKind.APPLY, waits));
    new RunPlanner(worker.of("waits")).plan();
    worker.dropAwaitingSignals(Duration.ofHours(1));
    assertThat(worker.has("waits")).isTrue();
    worker.dropAwaitingSignals(Duration.ZERO);
    assertThat(worker.has("waits")).isFalse();
  }

  private static void log(RunSession session, String text) {
    session.writer().write(transaction -> transaction.log(LogEntry.Kind.OUTPUT, null, text));
  }
}
