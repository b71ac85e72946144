package dev.sutler.client.events;

import dev.sutler.client.internal.TopicReader;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Names;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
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
final class ConsumerLoop implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(ConsumerLoop.class);
  private static final Duration TOPIC_CHECK = Duration.ofMillis(250);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

  private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final Map<String, Object> settings = new HashMap<>();
  private final String group;
  private final boolean catchesUp;
  private final Set<EventType> types;
  private final Receiver receiver;
  private final Map<String, Object> adminSettings;
  private final StackProgress progress;
  private volatile @Nullable Consumer<byte[], byte[]> connecting;
  private boolean startsAtEnd;
  private Backoff backoff = new Backoff();

  ConsumerLoop(
      Map<String, String> kafka,
      String group,
      boolean startsAtEnd,
      boolean catchesUp,
      Set<EventType> types,
      Receiver receiver,
      @Nullable Path progressFile) {
    this.adminSettings = new HashMap<>(kafka);
    this.progress = new StackProgress(progressFile, startsAtEnd ? Instant.now() : Instant.EPOCH);
    this.group = group;
    this.startsAtEnd = startsAtEnd;
    this.catchesUp = catchesUp;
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

  /**
   * True once it has its starting point and any backlog it waits for; false if the loop was stopped
   * before that.
   */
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
    connecting = consumer;
    try {
      Set<TopicPartition> partitions = TopicReader.partitions(consumer, Names.EVENTS_TOPIC);
      while (partitions.isEmpty()) {
        // With no topic there is no past: all that it will ever hold is new.
        startsAtEnd = false;
        ready.complete(true);
        if (stopsWithin(TOPIC_CHECK)) {
          return;
        }
        partitions = TopicReader.partitions(consumer, Names.EVENTS_TOPIC);
      }
      follow(consumer, partitions);
    } finally {
      connecting = null;
      consumer.close(CloseOptions.timeout(CLOSE_TIMEOUT));
    }
  }

  private void follow(Consumer<byte[], byte[]> consumer, Set<TopicPartition> partitions) {
    Admin admin = Admin.create(adminSettings);
    try {
      TopicIdentity topic = new TopicIdentity(admin);
      // The group's offsets were lost with the old topic, which does not make the group a new one.
      progress.follow(topic.id());
      fixStart(consumer, partitions);
      progress.save();
      Map<Integer, Long> backlog = catchesUp ? ends(consumer, partitions) : Map.of();
      connecting = null;
      if (backlog.isEmpty()) {
        ready.complete(true);
      }
      backoff = new Backoff();
      GroupMember member = new GroupMember(consumer, group, types, receiver, topic, progress);
      try {
        consumer.subscribe(List.of(Names.EVENTS_TOPIC), member);
        while (stopping.getCount() > 0) {
          member.poll();
          if (!ready.isDone() && member.hasReached(backlog)) {
            ready.complete(true);
          }
        }
      } finally {
        member.leave();
      }
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /** The end offsets of the partitions that hold records, which retention may have taken. */
  private static Map<Integer, Long> ends(
      Consumer<byte[], byte[]> consumer, Set<TopicPartition> partitions) {
    Map<TopicPartition, Long> beginnings = consumer.beginningOffsets(partitions);
    Map<Integer, Long> ends = new HashMap<>();
    consumer
        .endOffsets(partitions)
        .forEach(
            (partition, end) -> {
              if (end > beginnings.getOrDefault(partition, 0L)) {
                ends.put(partition.partition(), end);
              }
            });
    return ends;
  }

  /** Commits for every partition before joining, so that all members of a new group agree. */
  private void fixStart(Consumer<byte[], byte[]> consumer, Set<TopicPartition> partitions) {
    boolean unknown =
        startsAtEnd && consumer.committed(partitions).values().stream().allMatch(Objects::isNull);
    if (unknown) {
      progress.noteLossUnlessNew();
    }
    if (unknown && !progress.hasSeenLoss()) {
      Map<TopicPartition, OffsetAndMetadata> ends = new HashMap<>();
      consumer
          .endOffsets(partitions)
          .forEach((partition, end) -> ends.put(partition, new OffsetAndMetadata(end)));
      consumer.commitSync(ends);
    }
    startsAtEnd = false;
  }

  private boolean stopsWithin(Duration time) throws InterruptedException {
    return stopping.await(time.toMillis(), TimeUnit.MILLISECONDS);
  }
}
