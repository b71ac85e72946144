package dev.sutler.client.events;

import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Names;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One consumer's membership of its group. Every rebalance starts it afresh. For one thread. */
final class Member implements ConsumerRebalanceListener {
  private static final Logger LOG = LoggerFactory.getLogger(Member.class);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration LAST_COMMIT = Duration.ofSeconds(3);

  private final Consumer<byte[], byte[]> consumer;
  private final String group;
  private final Set<EventType> types;
  private final Receiver receiver;

  private @Nullable Courier courier;
  private Map<Integer, Long> committed = Map.of();
  private Backoff backoff = new Backoff();
  private long nextTryNanos = System.nanoTime();

  Member(Consumer<byte[], byte[]> consumer, String group, Set<EventType> types, Receiver receiver) {
    this.consumer = consumer;
    this.group = group;
    this.types = types;
    this.receiver = receiver;
  }

  /** Polls once, passes on what came, and commits what has been received since the last turn. */
  void turn() {
    if (courier == null
        && !consumer.assignment().isEmpty()
        && System.nanoTime() - nextTryNanos >= 0) {
      tryToBegin();
    }
    if (courier == null || courier.isFull()) {
      consumer.pause(consumer.assignment());
    } else {
      consumer.resume(consumer.paused());
    }
    ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
    if (courier == null) {
      return;
    }
    if (!courier.isAlive()) {
      throw new IllegalStateException("The receiver's thread has died.");
    }
    records.forEach(courier::add);
    Map<Integer, Long> done = courier.done();
    if (!done.equals(committed)) {
      committed = done;
      consumer.commitAsync(
          offsets(done),
          (unused, failure) -> {
            if (failure != null) {
              committed = Map.of();
            }
          });
    }
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    consumer.pause(partitions);
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    leave();
  }

  /** Stops delivering, and commits what has been received if Kafka still allows it. */
  void leave() {
    Courier last = courier;
    courier = null;
    committed = Map.of();
    if (last != null) {
      last.stop();
      try {
        consumer.commitSync(offsets(last.done()), LAST_COMMIT);
      } catch (KafkaException e) {
        LOG.warn("{} may be given its latest events again: {}", group, e.toString());
      }
    }
  }

  private void tryToBegin() {
    try {
      Optional<Map<Integer, Long>> stored = receiver.storedOffsets();
      Map<Integer, Long> starts = stored.orElseGet(this::groupOffsets);
      int lookBack = stored.isPresent() ? 0 : Sieve.REMEMBERED;
      Map<Integer, Long> checked = new HashMap<>();
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      for (TopicPartition partition : consumer.assignment()) {
        long start = starts.getOrDefault(partition.partition(), 0L);
        // An offset past the end is from a topic that has since been deleted and made again.
        start = start > ends.getOrDefault(partition, start) ? 0 : start;
        checked.put(partition.partition(), start);
        if (start > lookBack) {
          consumer.seek(partition, start - lookBack);
        } else {
          consumer.seekToBeginning(List.of(partition));
        }
      }
      courier = new Courier(group, receiver, new Sieve(types, checked));
      courier.start();
      backoff = new Backoff();
    } catch (Exception e) {
      LOG.warn("{} cannot yet tell where it left off: {}", group, e.toString());
      nextTryNanos = System.nanoTime() + backoff.next().toNanos();
    }
  }

  private Map<Integer, Long> groupOffsets() {
    Map<Integer, Long> offsets = new HashMap<>();
    consumer
        .committed(consumer.assignment())
        .forEach(
            (partition, offset) ->
                offsets.put(partition.partition(), offset == null ? 0 : offset.offset()));
    return offsets;
  }

  private static Map<TopicPartition, OffsetAndMetadata> offsets(Map<Integer, Long> byPartition) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    byPartition.forEach(
        (partition, offset) ->
            offsets.put(
                new TopicPartition(Names.EVENTS_TOPIC, partition), new OffsetAndMetadata(offset)));
    return offsets;
  }
}
