package dev.sutler.runtime.relay;

import dev.sutler.client.internal.Topics;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Names;
import dev.sutler.store.table.Deliveries.Receipt;
import dev.sutler.store.table.TopicEnds;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the outbox to Kafka, at least once and in order for each stack. One relay at a time holds
 * the lease. While Kafka is away events wait here, and nothing else does. What Kafka loses is sent
 * again.
 */
public final class OutboxRelay implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(OutboxRelay.class);

  private static final String LEASE = "outbox relay";
  private static final Duration TERM = Duration.ofSeconds(8);
  private static final int BATCH = 500;

  /**
   * Events that follow each other closely are left to gather, as a batch costs about what one does.
   */
  private static final Duration LINGER = Duration.ofMillis(250);

  /** How soon an event is noticed that another process has committed. */
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

  /** How soon a loss of Kafka's data is noticed while there is nothing to send. */
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(5);

  private final Store store;
  private final Map<String, String> kafka;
  private final String holder;
  private final Semaphore committed = new Semaphore(0);
  private final Thread thread = new Thread(this::relayUntilClosed, "outbox-relay");
  private volatile boolean closed;
  private @Nullable EventPublisher publisher;
  private @Nullable Topics topics;
  private long checkAt = System.nanoTime();
  private long renewAt = System.nanoTime();

  private OutboxRelay(Store store, Map<String, String> kafka, String holder) {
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
  public static OutboxRelay start(Store store, Map<String, String> kafka, String holder) {
    OutboxRelay relay = new OutboxRelay(store, kafka, holder);
    store.database().onEvent(relay.committed::release);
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
          Thread.sleep(POLL_INTERVAL.toMillis());
        }
      }
    } catch (InterruptedException e) {
      LOG.debug("The relay stops.");
    } finally {
      disconnect();
    }
  }

  private void relayOrWait() throws ExecutionException, InterruptedException, TimeoutException {
    committed.drainPermits();
    if (store.read(tables -> tables.outbox().pending(1)).isEmpty()) {
      if (System.nanoTime() - checkAt >= 0) {
        checkTopic();
      } else if (!committed.tryAcquire(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
        // An idle producer would have a broker that lost the topic make it, with one partition.
        closePublisher();
      }
      return;
    }
    Optional<String> topicId = holdsLease() ? checkTopic() : Optional.empty();
    // The check can outlast the lease.
    if (topicId.isPresent() && holdsLease()) {
      send(topicId.get());
    } else {
      closePublisher();
      Thread.sleep(POLL_INTERVAL.toMillis());
    }
  }

  /** Returns the topic's id, once every event that it lacks is pending. */
  private Optional<String> checkTopic()
      throws ExecutionException, InterruptedException, TimeoutException {
    if (topics == null) {
      topics = new Topics(kafka);
    }
    Optional<TopicEnds> acknowledged = store.read(tables -> tables.deliveries().acknowledged());
    Topics.Shape topic = topics.ensure(Names.EVENTS_TOPIC, null);
    TopicEnds found = new TopicEnds(topic.id(), topics.ends(Names.EVENTS_TOPIC, topic));
    if (acknowledged.filter(found::hasPartitionsOf).isEmpty()) {
      // What it knows of the partitions may be out of date.
      closePublisher();
    }
    boolean whole = new LostEventRecovery(store, this::hold, acknowledged, found).run();
    checkAt = System.nanoTime() + BETWEEN_CHECKS.toNanos();
    return whole ? Optional.of(found.topicId()) : Optional.empty();
  }

  private void send(String topicId)
      throws ExecutionException, InterruptedException, TimeoutException {
    if (publisher == null) {
      publisher = EventPublisher.open(kafka);
    }
    List<Receipt> receipts =
        publisher.publish(store.read(tables -> tables.outbox().pending(BATCH)));
    store.write(tables -> tables.deliveries().add(topicId, receipts, tables.leases().now()));
    if (receipts.size() < BATCH) {
      Thread.sleep(LINGER.toMillis());
    }
  }

  private boolean hold(Tables tables) {
    return tables.leases().hold(LEASE, holder, TERM);
  }

  private boolean holdsLease() {
    long now = System.nanoTime();
    if (now - renewAt < 0) {
      return true;
    }
    boolean held = store.write(this::hold);
    renewAt = held ? now + TERM.dividedBy(8).toNanos() : now;
    return held;
  }

  private void disconnect() {
    closePublisher();
    if (topics != null) {
      topics.close();
      topics = null;
    }
  }

  private void closePublisher() {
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
