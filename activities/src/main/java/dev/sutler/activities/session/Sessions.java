package dev.sutler.activities.session;

import dev.sutler.activities.journal.Author;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.Upload;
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
  private final Site site;
  private final Seats seats;
  private final Map<String, RunSession> open = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool(Sessions::daemon);
  private volatile boolean closed;

  public Sessions(Store store, Site site, Seats seats) {
    this.seats = seats;
    this.store = store;
    this.site = site;
  }

  /**
   * The run's session. Opening one takes the run from any worker that had it.
   *
   * @throws Refusal if the run is not open
   */
  public RunSession of(String runId) {
    RunSession session = open.get(runId);
    if (session != null && session.journal().isLost()) {
      drop(session);
    }
    if (closed) {
      throw new NotNow("The worker is stopping.");
    }
    return open.computeIfAbsent(runId, this::takeOn);
  }

  /** Forgets a run that has ended or been taken over. */
  public void drop(RunSession session) {
    if (open.remove(session.run().id(), session)) {
      session.close();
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
            .read(tables -> tables.runs().find(runId))
            .filter(found -> found.end() == null)
            .orElseThrow(() -> new Refusal("The run " + runId + " is not open."));
    long fence =
        store.write(
            run.stack(),
            tables -> {
              if (!seats.mayTake(tables, run)) {
                throw new NotNow("The run is another worker's.");
              }
              return tables.runs().advanceFence(runId);
            });
    Upload upload =
        run.request().source() instanceof Source.Upload
            ? store.read(tables -> tables.documents().find(runId, Documents.UPLOAD)).orElse(null)
            : null;
    Journal journal = new Journal(store, Author.of(run, site.links().to(run)), fence);
    return new RunSession(
        run,
        journal,
        new Workplace(site, run, upload, new RunFolder(site, store, run, journal), journal),
        new Jobs(threads, runId));
  }

  private static Thread daemon(Runnable job) {
    Thread thread = new Thread(job, "job");
    thread.setDaemon(true);
    return thread;
  }
}
