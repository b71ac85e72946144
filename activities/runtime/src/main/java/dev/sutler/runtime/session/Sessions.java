package dev.sutler.runtime.session;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.document.LentEnvironment;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.Upload;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.transaction.ChangeAuthor;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The runs that this worker has taken on. Safe for many threads. */
public final class Sessions implements AutoCloseable {

  /** How long a worker that is told to stop waits for the providers' calls that are under way. */
  private static final Duration DRAIN = Duration.ofSeconds(25);

  private final Store store;
  private final WorkerEnvironment worker;
  private final TaskQueues taskQueues;
  private final Map<String, RunSession> open = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool(Sessions::daemon);
  private volatile boolean closed;

  public Sessions(Store store, WorkerEnvironment worker, TaskQueues taskQueues) {
    this.taskQueues = taskQueues;
    this.store = store;
    this.worker = worker;
  }

  /**
   * The run's session. Opening one takes the run from any worker that had it.
   *
   * @throws NonRetryableException if the run is not open
   */
  public RunSession of(String runId) {
    RunSession session = open.get(runId);
    if (session != null && session.writer().isLost()) {
      drop(session);
    }
    if (closed) {
      throw new RetryableException("The worker is stopping.");
    }
    return open.computeIfAbsent(runId, this::takeOn);
  }

  /** Whether the run is at work here, or has been so lately. */
  public boolean has(String runId) {
    return open.containsKey(runId);
  }

  /** Forgets a run that has ended or been taken over. */
  public void drop(RunSession session) {
    if (open.remove(session.run().id(), session)) {
      session.close();
    }
  }

  /**
   * Lets go of a run that waits for approval, and so of its plugins and its plan. The answer takes
   * it on again, as after a restart.
   */
  public void dropWhileAwaitingApproval(RunSession session) {
    RunRecord now = store.read(tables -> tables.runs().get(session.run().id()));
    if (now.phase() == Phase.AWAITING_APPROVAL && now.decision() == null && !session.isStopping()) {
      drop(session);
    }
  }

  /**
   * Lets go of the runs whose rollouts pause, once they have had nothing to do for this long. That
   * closes their connections, providers and ephemeral resources. The next batch takes the run on
   * again, as after a restart, and so reads its secrets and configures its providers afresh.
   */
  public void dropPaused(Duration idle) {
    for (RunSession session : open.values()) {
      if (session.mayPause() && session.jobs().closeIfIdleFor(idle)) {
        drop(session);
      }
    }
  }

  /**
   * Lets go in the same way of the runs that wait for their hosts' signals. One that has an
   * ephemeral resource open is kept, as the host that is booting may have been given its value.
   */
  public void dropAwaitingSignals(Duration idle) {
    for (RunSession session : open.values()) {
      if (session.mayAwaitSignals()
          && !session.runEnvironment().providers().holdEphemerals()
          && session.jobs().closeIfIdleFor(idle)) {
        drop(session);
      }
    }
  }

  /** Forgets the runs of a task queue that another worker has taken. */
  public void dropAll(String taskQueue) {
    open.values().stream()
        .filter(session -> taskQueue.equals(session.run().taskQueue()))
        .forEach(this::drop);
  }

  /** Lets providers finish what they have begun, and leaves running steps to the next worker. */
  @Override
  public void close() {
    closed = true;
    for (RunSession session : open.values()) {
      session.stop();
      session.jobs().interrupt();
    }
    Instant deadline = Instant.now().plus(DRAIN);
    try {
      for (RunSession session : open.values()) {
        session.jobs().awaitOthers(Duration.between(Instant.now(), deadline));
        drop(session);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.shutdown();
  }

  private RunSession takeOn(String runId) {
    RunRecord run =
        store
            .lookUp(tables -> tables.runs().findOpen(runId))
            .orElseThrow(() -> new NonRetryableException("The run " + runId + " is not open."));
    long fence =
        store.write(
            run.workspaceId(),
            tables -> {
              if (!taskQueues.mayTake(tables, run)) {
                throw new RetryableException("The run is another worker's.");
              }
              return tables.runs().advanceFence(runId);
            });
    MemoryFailures failures = store.lookUp(tables -> MemoryFailures.of(tables, runId));
    ComputingRuns.Note computing = worker.computing().noteFor(runId, failures);
    // The upload itself may be what is too large, and a run that has no plan closes without it.
    boolean onlyCloses = failures.cause().isPresent() && run.planDigest() == null;
    Upload upload =
        run.request().source() instanceof Source.Upload && !onlyCloses
            ? computing
                .during(
                    () -> store.lookUp(tables -> tables.documents().find(runId, Documents.UPLOAD)))
                .orElse(null)
            : null;
    LentEnvironment lent =
        run.startedBy() == null
            ? null
            : store.lookUp(tables -> tables.documents().find(runId, Documents.LENT)).orElse(null);
    FencedRunWriter writer =
        new FencedRunWriter(store, ChangeAuthor.of(run, worker.links().to(run)), fence);
    return new RunSession(
        run,
        writer,
        new RunEnvironment(
            worker, run, upload, lent, new RunFolder(worker, store, run, writer), writer),
        new RunJobs(threads, runId, computing),
        failures);
  }

  private static Thread daemon(Runnable job) {
    Thread thread = new Thread(job, "job");
    thread.setDaemon(true);
    return thread;
  }
}
