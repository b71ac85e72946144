package dev.sutler.activities.outbox;

import dev.sutler.activities.store.Outbox;
import dev.sutler.activities.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the outbox to Kafka, at least once and in order for each stack. One relay at a time holds
 * the lease. While Kafka is away events wait here, and nothing else does.
 */
public final class Relay implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);

  private static final String LEASE = "outbox relay";
  private static final Duration TERM = Duration.ofSeconds(8);
  private static final int BATCH = 500;

  /**
   * Events that follow each other closely are left to gather, as a batch costs about what one does.
   */
  private static final Duration GATHERING = Duration.ofMillis(250);

  /** How soon an event is noticed that another process has committed. */
  private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

  private final Store store;
  private final Map<String, String> kafka;
  private final String holder;
  private final Semaphore committed = new Semaphore(0);
  private final Thread thread = new Thread(this::relayUntilClosed, "outbox-relay");
  private volatile boolean closed;
  private @Nullable EventPublisher publisher;
  private Instant renewAt = Instant.MIN;

  private Relay(Store store, Map<String, String> kafka, String holder) {
    this.store = store;
    this.kafka = kafka;
    this.holder = holder;
  }

  /**
   * Starts relaying in the background.
   *
   * @param kafka the settings of Kafka's clients
   * @param holder this worker's name, by which it gets its own lease back at once after a restart
   */
  public static Relay start(Store store, Map<String, String> kafka, String holder) {
    Relay relay = new Relay(store, kafka, holder);
    store.onEvent(relay.committed::release);
    relay.thread.setDaemon(true);
    relay.thread.start();
    return relay;
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join(TERM.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void relayUntilClosed() {
    boolean failing = false;
    try {
      while (!closed) {
        try {
          relayOrWait();
          failing = false;
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
          if (!failing && !closed) {
            LOG.warn(
                "Events wait in the outbox, as they cannot be sent to Kafka now: {}", e.toString());
          }
          failing = true;
          disconnect();
          Thread.sleep(LOOK_AGAIN.toMillis());
        }
      }
    } catch (InterruptedException e) {
      LOG.debug("The relay stops.");
    } finally {
      disconnect();
    }
  }

  private void relayOrWait() throws ExecutionException, InterruptedException, TimeoutException {
    if (publisher == null) {
      publisher = EventPublisher.open(kafka);
    }
    committed.drainPermits();
    List<Outbox.Pending> events = store.read(tables -> tables.outbox().pending(BATCH));
    if (events.isEmpty()) {
      boolean unused = committed.tryAcquire(LOOK_AGAIN.toMillis(), TimeUnit.MILLISECONDS);
    } else if (holdsLease()) {
      publisher.publish(events);
      store.write(
          tables -> {
            events.forEach(event -> tables.outbox().markDelivered(event, Instant.now()));
            return events.size();
          });
      if (events.size() < BATCH) {
        Thread.sleep(GATHERING.toMillis());
      }
    } else {
      Thread.sleep(LOOK_AGAIN.toMillis());
    }
  }

  private boolean holdsLease() {
    Instant now = Instant.now();
    if (now.isBefore(renewAt)) {
      return true;
    }
    boolean held = store.write(tables -> tables.leases().hold(LEASE, holder, now, TERM));
    renewAt = held ? now.plus(TERM.dividedBy(8)) : now;
    return held;
  }

  private void disconnect() {
    if (publisher != null) {
      boolean interrupted = Thread.interrupted();
      publisher.close();
      publisher = null;
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
