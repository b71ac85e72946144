package dev.sutler.client.events;

import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Names;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a consumer in its group until it is stopped, making a new one after any failure. */
final class Session implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final Duration TOPIC_CHECK = Duration.ofMillis(250);
  private static final Duration LEAVING = Duration.ofSeconds(2);

  private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final Map<String, Object> settings = new HashMap<>();
  private final String group;
  private final Set<EventType> types;
  private final Receiver receiver;
  private volatile @Nullable Consumer<byte[], byte[]> connecting;
  private boolean skipsThePast;
  private Backoff backoff = new Backoff();

  Session(
      Map<String, String> kafka,
      String group,
      boolean skipsThePast,
      Set<EventType> types,
      Receiver receiver) {
    this.group = group;
    this.skipsThePast = skipsThePast;
    this.types = types;
    this.receiver = receiver;
    // The successor of a member that was killed waits this long for its partitions.
    settings.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    settings.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000);
    settings.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    settings.putAll(kafka);
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // A topic made by the broker would have its default retention, and lose events.
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // A member counts on giving up all its partitions at each rebalance.
    settings.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
    settings.put(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, List.of(RangeAssignor.class));
    settings.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
    settings.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
    // A property that Kafka cannot use is refused now, to the caller.
    var unused = new ConsumerConfig(settings);
  }

  /** True once the starting point is fixed; false if the session was stopped before that. */
  CompletableFuture<Boolean> ready() {
    return ready;
  }

  void stop() {
    ready.complete(false);
    stopping.countDown();
    // Not once it has joined: it polls briefly then, and a wake-up could cost its last commit.
    Optional.ofNullable(connecting).ifPresent(Consumer::wakeup);
  }

  @Override
  public void run() {
    try {
      while (stopping.getCount() > 0) {
        try {
          connect();
        } catch (WakeupException e) {
          return;
        } catch (RuntimeException e) {
          LOG.warn(
              "{} waits for Kafka: {}",
              group,
              e.getCause() == null ? e.toString() : e + ": " + e.getCause());
          stopsWithin(backoff.next());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void connect() throws InterruptedException {
    Consumer<byte[], byte[]> consumer = new KafkaConsumer<>(settings);
    Member member = new Member(consumer, group, types, receiver);
    connecting = consumer;
    try {
      Set<TopicPartition> partitions = partitions(consumer);
      while (partitions.isEmpty()) {
        // With no topic there is no past: all that it will ever hold is new.
        skipsThePast = false;
        ready.complete(true);
        if (stopsWithin(TOPIC_CHECK)) {
          return;
        }
        partitions = partitions(consumer);
      }
      fixStart(consumer, partitions);
      connecting = null;
      ready.complete(true);
      backoff = new Backoff();
      consumer.subscribe(List.of(Names.EVENTS_TOPIC), member);
      while (stopping.getCount() > 0) {
        member.turn();
      }
    } finally {
      connecting = null;
      member.leave();
      consumer.close(CloseOptions.timeout(LEAVING));
    }
  }

  /** Commits for every partition before joining, so that all members of a new group agree. */
  private void fixStart(Consumer<byte[], byte[]> consumer, Set<TopicPartition> partitions) {
    if (skipsThePast
        && consumer.committed(partitions).values().stream().allMatch(Objects::isNull)) {
      Map<TopicPartition, OffsetAndMetadata> ends = new HashMap<>();
      consumer
          .endOffsets(partitions)
          .forEach((partition, end) -> ends.put(partition, new OffsetAndMetadata(end)));
      consumer.commitSync(ends);
    }
    skipsThePast = false;
  }

  private static Set<TopicPartition> partitions(Consumer<byte[], byte[]> consumer) {
    return consumer.partitionsFor(Names.EVENTS_TOPIC).stream()
        .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
        .collect(Collectors.toSet());
  }

  private boolean stopsWithin(Duration time) throws InterruptedException {
    return stopping.await(time.toMillis(), TimeUnit.MILLISECONDS);
  }
}
