package dev.sutler.runtime.upkeep;

import dev.sutler.runtime.table.Store;
import dev.sutler.store.sql.StoreException;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the store within its retention, as a worker starts and then once an hour. */
public final class Pruner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Pruner.class);
  private static final Duration BETWEEN_ROUNDS = Duration.ofHours(1);

  /** The run for which a local worker has just been started goes first. */
  private static final Duration BEFORE_FIRST_ROUND = Duration.ofSeconds(10);

  private static final Duration LAST_BATCH = Duration.ofSeconds(2);

  private final Thread thread;

  private Pruner(Thread thread) {
    this.thread = thread;
  }

  /**
   * Starts pruning in the background.
   *
   * @param holder tells this worker from the others, of which one at a time prunes
   */
  public static Pruner start(Store store, Duration retention, String holder) {
    Thread thread = new Thread(() -> pruneUntilClosed(store, retention, holder), "pruner");
    thread.setDaemon(true);
    thread.start();
    return new Pruner(thread);
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(LAST_BATCH.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void pruneUntilClosed(Store store, Duration retention, String holder) {
    try {
      Thread.sleep(BEFORE_FIRST_ROUND.toMillis());
      while (true) {
        try {
          Instant now = store.read(tables -> tables.leases().now());
          new Pruning(store, holder, now.minus(retention)).run();
        } catch (StoreException e) {
          LOG.warn("Old logs and events stay for another hour. {}", e.getMessage());
        }
        Thread.sleep(BETWEEN_ROUNDS.toMillis());
      }
    } catch (InterruptedException e) {
      LOG.debug("The pruner stops.");
    }
  }
}
