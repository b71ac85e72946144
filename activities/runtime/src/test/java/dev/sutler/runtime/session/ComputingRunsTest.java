package dev.sutler.runtime.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import dev.sutler.workflows.api.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComputingRunsTest {
  @TempDir Path home;
  private Store store;
  private ComputingRuns worker;
  private int kernelKills = 7;

  @BeforeEach
  void start() {
    store = new Store(Database.openSqlite(home.resolve("store.db"), home.resolve("key")));
    for (String id : List.of("greedy", "healthy", "new-1", "new-2", "new-3")) {
      store.write(
          WorkspaceId.defaultOf(id),
          tables -> {
            tables
                .runs()
                .add(
                    new Submission(id, "execution", RunKind.APPLY, RunRequest.forStack(id).build()),
                    Instant.EPOCH);
            return id;
          });
    }
    restart();
  }

  @AfterEach
  void stop() {
    store.close();
  }

  @Test
  void killsByAnOperatorCountAgainstNobody() {
    for (int kills = 0; kills < 35; kills++) {
      computeFor("healthy");
      restart();
    }
    assertThat(failures("healthy").present()).isZero();
  }

  @Test
  void blamesTheRunThatExhaustsTheHeapAloneAndNotItsNeighbour() throws IOException {
    computeFor("greedy", "healthy");
    exhaustHeap();
    computeFor("greedy");
    exhaustHeap();
    assertThat(failures("greedy").cause()).isEmpty();
    computeFor("greedy");
    exhaustHeap();

    assertThat(failures("greedy").cause().orElseThrow()).contains("out of memory 3 times");
    assertThat(failures("healthy")).isEqualTo(new MemoryFailures(1, 0, 0));
  }

  @Test
  void blamesTheOnlySuspectOnAWorkerThatIsNeverIdle() throws IOException {
    for (String other : List.of("healthy", "new-1", "new-2", "new-3")) {
      assertThat(failures("greedy").cause()).isEmpty();
      computeFor("greedy", other);
      exhaustHeap();
      assertThat(failures(other).cause()).isEmpty();
    }
    assertThat(failures("greedy").cause()).isPresent();
  }

  @Test
  void blamesTheRunForWhichTheKernelKillsAgainAndAgain() {
    for (int kills = 0; kills < 3; kills++) {
      assertThat(failures("greedy").cause()).isEmpty();
      computeFor("greedy");
      kernelKills++;
      restart();
    }
    assertThat(failures("greedy").cause()).isPresent();
  }

  @Test
  void aRunThatWaitsForAStepIsNoSuspect() throws IOException, InterruptedException {
    ExecutorService threads = Executors.newSingleThreadExecutor();
    RunJobs jobs = new RunJobs(threads, "healthy", worker.noteFor("healthy", failures("healthy")));
    CountDownLatch waiting = new CountDownLatch(1);
    var unused =
        jobs.start(
            "step",
            () ->
                jobs.interruptibly(
                    () -> {
                      waiting.countDown();
                      Thread.currentThread().join();
                      return "never";
                    }));
    waiting.await();
    exhaustHeap();
    jobs.interrupt();
    unused.handle((result, interrupted) -> "ended").join();
    threads.shutdown();

    assertThat(failures("healthy").present()).isZero();
  }

  @Test
  void suspectsTakeTurns() throws InterruptedException {
    MemoryFailures once = new MemoryFailures(1, 0, 0);
    ComputingRuns.Note first = worker.noteFor("greedy", once);
    first.begin();
    Thread second = new Thread(worker.noteFor("healthy", once)::begin);
    second.start();
    while (second.isAlive() && second.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
    assertThat(second.isAlive()).isTrue();
    first.end();
    second.join();
  }

  private void computeFor(String... runs) {
    for (String id : runs) {
      worker.noteFor(id, failures(id)).begin();
    }
  }

  private void exhaustHeap() throws IOException {
    Files.createFile(home.resolve(ComputingRuns.HEAP_EXHAUSTED));
    restart();
  }

  private void restart() {
    worker = new ComputingRuns(home, () -> String.valueOf(kernelKills));
    worker.reportLastDeath(store);
  }

  private MemoryFailures failures(String id) {
    return store.read(tables -> MemoryFailures.of(tables, id));
  }
}
