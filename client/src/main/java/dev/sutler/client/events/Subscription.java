package dev.sutler.client.events;

import dev.sutler.schemas.EventType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sutler's events, delivered to one member of a Kafka consumer group. Safe for many threads.
 *
 * <pre>{@code
 * try (Subscription events =
 *     Subscription.builder(Map.of("bootstrap.servers", "localhost:9092"), "billing")
 *         .types(Set.of(EventType.RESOURCE_PROVISIONED))
 *         .start(event -> System.out.println(event.subject()))) {
 *   events.awaitReady(Duration.ofMinutes(1));
 *   ...
 * }
 * }</pre>
 *
 * <p>Events come in order for each stack, and at least once: an offset is committed only after its
 * event has been handled, so a crash between the two delivers it again. What Sutler itself sent
 * twice is dropped, also across restarts, if the first is among its partition's previous 5,000
 * records. Types that this version does not know are passed over. An outage of Kafka is a delay.
 */
public final class Subscription implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(12);

  private final ConsumerLoop loop;
  private final Thread thread;

  private Subscription(ConsumerLoop loop, Thread thread) {
    this.loop = loop;
    this.thread = thread;
  }

  /**
   * Begins to describe a subscription.
   *
   * @param kafka Kafka's client properties, with at least {@code bootstrap.servers}
   * @param group the consumer group: its members share the stacks, and it remembers their place
   */
  public static Builder builder(Map<String, String> kafka, String group) {
    return new Builder(kafka, group);
  }

  /**
   * Waits until the starting point is fixed, after which no event can be missed. With {@link
   * Builder#readyOnceCaughtUp}, it also waits for that.
   *
   * @return false if Kafka has not answered in time, or the subscription was closed before it did
   */
  public boolean awaitReady(Duration limit) throws InterruptedException {
    try {
      return loop.ready().get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }

  /** Gives the handler three seconds to finish, interrupts it, commits, and leaves the group. */
  @Override
  public void close() {
    loop.stop();
    try {
      thread.join(CLOSE_TIMEOUT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** What to subscribe to. */
  public static final class Builder {
    private final Map<String, String> kafka;
    private final String group;
    private Set<EventType> types = EnumSet.allOf(EventType.class);
    private boolean fromBeginning;
    private boolean catchesUp;
    private @Nullable Path progressFile;

    private Builder(Map<String, String> kafka, String group) {
      if (group.isBlank()) {
        throw new IllegalArgumentException("The consumer group needs a name.");
      }
      this.kafka = Map.copyOf(kafka);
      this.group = group;
    }

    /** Makes a new group start with the first event ever. By default it starts at the end. */
    public Builder fromBeginning() {
      fromBeginning = true;
      return this;
    }

    /**
     * Makes the subscription ready only once every event that the topic had when it joined has been
     * received. For a receiver with {@link Receiver#storedOffsets}, that includes the partitions of
     * the group's other members.
     */
    public Builder readyOnceCaughtUp() {
      catchesUp = true;
      return this;
    }

    /**
     * Notes in the file how far each stack has come, so that the subscriber goes on from there if
     * Kafka loses its data while it is stopped. By default that is kept in memory only.
     */
    public Builder progressFile(Path file) {
      progressFile = file;
      return this;
    }

    /** Delivers only these types. By default it is all of them. */
    public Builder types(Collection<EventType> wanted) {
      types = Set.copyOf(wanted);
      return this;
    }

    /**
     * Starts delivering in the background, and returns at once. A record that is no event is logged
     * and passed over.
     *
     * @throws org.apache.kafka.common.config.ConfigException if Kafka refuses a property
     */
    public Subscription start(EventHandler handler) {
      return startBatches(
          batch -> {
            for (Batch.Unreadable record : batch.unreadable()) {
              Batch.Raw raw = record.raw();
              LOG.warn(
                  "{} passes over offset {} of partition {}, which is no event.",
                  group,
                  raw.offset(),
                  raw.partition());
            }
            for (Batch.Delivery delivery : batch.events()) {
              handler.handle(delivery.event());
            }
          });
    }

    /** Like {@link #start}, for a receiver of batches. */
    public Subscription startBatches(Receiver receiver) {
      ConsumerLoop loop =
          new ConsumerLoop(kafka, group, !fromBeginning, catchesUp, types, receiver, progressFile);
      Thread thread = new Thread(loop, group + "-consumer");
      thread.start();
      return new Subscription(loop, thread);
    }
  }
}
