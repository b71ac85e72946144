package dev.sutler.activities.temporal;

import static java.util.Objects.requireNonNull;

import dev.sutler.activities.session.Seats;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.StoreException;
import dev.sutler.activities.store.Tables;
import dev.sutler.schemas.Names;
import io.temporal.worker.WorkerFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The seats of one of several workers: its own, and those of dead workers for as long as they have
 * open runs. Each is a lease in the store.
 */
final class LeasedSeats implements Seats, AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(LeasedSeats.class);

  private static final Duration TERM = Duration.ofSeconds(8);
  private static final Duration RENEWAL = Duration.ofMillis(1500);

  /**
   * A worker that comes back has this long to take its seat first: its local commands are there.
   */
  private static final Duration HEAD_START = Duration.ofSeconds(4);

  private final Store store;
  private final String name;
  private final String disk;
  private final String holder = UUID.randomUUID().toString();
  private final Map<String, WorkerFactory> served = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(round -> new Thread(round, "seats"));
  private volatile String own;
  private volatile boolean stopping;
  private Instant lastSeen = Instant.EPOCH;
  private Instant seenSince = Instant.EPOCH;

  LeasedSeats(Store store, String name, String disk) {
    this.store = store;
    this.name = name;
    this.disk = disk;
    this.own = newSeat();
  }

  /**
   * Returns once this worker has a seat.
   *
   * @param workersOf makes the workers for a task queue, not yet started
   * @param lose lets go of the runs of a task queue that is now another's
   */
  void start(Function<String, WorkerFactory> workersOf, Consumer<String> lose) {
    round(workersOf, lose);
    var unused =
        timer.scheduleWithFixedDelay(
            () -> {
              try {
                round(workersOf, lose);
              } catch (RuntimeException e) {
                LOG.warn("This worker cannot renew its hold on its runs: {}", e.toString());
              }
            },
            RENEWAL.toMillis(),
            RENEWAL.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  @Override
  public String forNewRuns() {
    return own;
  }

  @Override
  public boolean holds(Tables tables, String taskQueue) {
    return tables.leases().isHeldBy(taskQueue, holder);
  }

  /** Takes no more work, but keeps the seats while what is under way ends. */
  void stopPolling() {
    stopping = true;
    served.values().forEach(WorkerFactory::shutdown);
  }

  /** Gives the seats up, so that their runs go on elsewhere at once. */
  @Override
  public void close() {
    timer.shutdownNow();
    served.values().forEach(workers -> workers.awaitTermination(2, TimeUnit.SECONDS));
    try {
      served.keySet().forEach(this::release);
    } catch (StoreException e) {
      LOG.warn(
          "This worker's runs go on elsewhere only once its leases run out: {}", e.getMessage());
    }
  }

  private void round(Function<String, WorkerFactory> workersOf, Consumer<String> lose) {
    Set<String> busy = store.read(tables -> tables.runs().openTaskQueues());
    boolean othersHadTheirChance = hasSeenTheStoreForLong();
    for (String seat : List.copyOf(served.keySet())) {
      if (!hold(seat, Duration.ZERO)) {
        LOG.warn(
            "Another worker has taken over the runs of {}, as this one was silent too long.", seat);
        leave(seat);
        lose.accept(seat);
        own = seat.equals(own) ? newSeat() : own;
      } else if (!seat.equals(own) && !busy.contains(seat)) {
        leave(seat);
        release(seat);
      }
    }
    for (String seat : Stream.concat(Stream.of(own), busy.stream()).toList()) {
      boolean ours = seat.contains(disk);
      if (!stopping
          && !served.containsKey(seat)
          && (ours || othersHadTheirChance)
          && hold(seat, ours ? Duration.ZERO : HEAD_START)) {
        LOG.info("Serving the runs of {}.", seat);
        WorkerFactory workers = workersOf.apply(seat);
        workers.start();
        served.put(seat, workers);
      }
    }
  }

  /** An outage of the store runs every lease out, and must not pass for every worker's death. */
  private boolean hasSeenTheStoreForLong() {
    Instant now = Instant.now();
    if (lastSeen.plus(HEAD_START).isBefore(now)) {
      seenSince = now;
    }
    lastSeen = now;
    return seenSince.plus(TERM).isBefore(now);
  }

  private boolean hold(String seat, Duration afterExpiry) {
    return store.write(
        tables ->
            tables
                .leases()
                .hold(seat, holder, Instant.now().minus(afterExpiry), TERM.plus(afterExpiry)));
  }

  private void release(String seat) {
    store.write(tables -> tables.leases().release(seat, holder));
  }

  private void leave(String seat) {
    requireNonNull(served.remove(seat)).shutdown();
  }

  private String newSeat() {
    return "%s@%s/%s/%s"
        .formatted(Names.TASK_QUEUE, name, disk, UUID.randomUUID().toString().substring(0, 8));
  }
}
