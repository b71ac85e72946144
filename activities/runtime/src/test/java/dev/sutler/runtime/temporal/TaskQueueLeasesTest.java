package dev.sutler.runtime.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.run.RunQueue;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.schemas.RunKind;
import io.temporal.worker.WorkerFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TaskQueueLeasesTest extends TemporalFixture {
  private final List<TaskQueueLeases> started = new ArrayList<>();
  private final List<String> lost = new CopyOnWriteArrayList<>();

  @AfterEach
  void stopWorkers() {
    started.forEach(TaskQueueLeasesTest::stop);
  }

  @Test
  void aLiveWorkersRunIsRefusedToOthers() {
    RunSession session = begin(start("disk-a"));

    assertThatThrownBy(() -> worker("disk-b", start("disk-b")).of(RUN))
        .isInstanceOf(RetryableException.class)
        .hasMessageContaining("another worker's");
    assertThatNoException().isThrownBy(() -> write(session));
  }

  @Test
  void aRestartedWorkerGetsItsRunsBackAtOnce() {
    TaskQueueLeases before = start("disk-a");
    begin(before);
    stop(before);

    assertThat(mayTakeRun(start("disk-a"))).isTrue();
  }

  @Test
  void aSilentWorkersRunPassesOnAndItsWritesAreRefused() {
    // It has never renewed its lease.
    TaskQueueLeases silent = new TaskQueueLeases(store, "a", "disk-a");
    queueOn(silent);
    store.write(tables -> tables.leases().hold(silent.forNewRuns(), "a", Duration.ofSeconds(1)));
    RunSession old = worker("disk-a").of(RUN);

    TaskQueueLeases next = start("disk-b");
    assertThat(mayTakeRun(next)).isFalse();
    eventually().until(() -> mayTakeRun(next));
    write(worker("disk-b", next).of(RUN));

    assertThatThrownBy(() -> write(old)).isInstanceOf(RetryableException.class);
  }

  @Test
  void aWorkerWhoseLeaseWasTakenLetsGoAndOpensANewQueue() {
    TaskQueueLeases leases = start("disk-a");
    begin(leases);
    String taken = leases.forNewRuns();

    Instant later = Instant.now().plusSeconds(60);
    store.write(tables -> tables.leases().hold(taken, "b", later, Duration.ofMinutes(5)));

    assertThat(mayTakeRun(leases)).isFalse();
    eventually().until(() -> !leases.forNewRuns().equals(taken));
    assertThat(lost).containsExactly(taken);
  }

  private TaskQueueLeases start(String disk) {
    TaskQueueLeases leases = new TaskQueueLeases(store, "worker", disk);
    started.add(leases);
    leases.start(queue -> WorkerFactory.newInstance(temporal.getWorkflowClient()), lost::add);
    return leases;
  }

  private static void stop(TaskQueueLeases leases) {
    leases.stopPolling();
    leases.close();
  }

  private RunSession begin(TaskQueueLeases leases) {
    queueOn(leases);
    return worker("disk-a", leases).of(RUN);
  }

  private void queueOn(TaskQueueLeases leases) {
    new RunQueue(store, environment("disk-a"), leases).enqueue(submission(RUN, RunKind.APPLY, ""));
  }

  private boolean mayTakeRun(TaskQueueLeases leases) {
    return store.read(tables -> leases.mayTake(tables, tables.runs().get(RUN)));
  }

  private static void write(RunSession session) {
    session.writer().write(transaction -> transaction.progress(null, "still here"));
  }
}
