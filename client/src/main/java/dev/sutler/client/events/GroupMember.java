package dev.sutler.client.events;

import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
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
final class GroupMember implements ConsumerRebalanceListener {
  private static final Logger LOG = LoggerFactory.getLogger(GroupMember.class);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration LAST_COMMIT = Duration.ofSeconds(3);

  private final Consumer<byte[], byte[]> consumer;
  private final String group;
  private final Set<EventType> types;
  private final Receiver receiver;
  private final TopicIdentity topic;
  private final StackProgress progress;

  private @Nullable RecordDelivery delivery;
  private Map<Integer, Long> committed = Map.of();
  private Map<Integer, Long> starts = Map.of();
  private boolean assigned;
  private long newestTimestamp;
  private Backoff backoff = new Backoff();
  private long nextTryNanos = System.nanoTime();

  GroupMember(
      Consumer<byte[], byte[]> consumer,
      String group,
      Set<EventType> types,
      Receiver receiver,
      TopicIdentity topic,
      StackProgress progress) {
    this.topic = topic;
    this.progress = progress;
    this.consumer = consumer;
    this.group = group;
    this.types = types;
    this.receiver = receiver;
  }

  /** Polls once, passes on what came, and commits what has been received since the last poll. */
  void poll() {
    if (delivery == null
        && !consumer.assignment().isEmpty()
        && System.nanoTime() - nextTryNanos >= 0) {
      tryToBegin();
    }
    if (delivery == null || delivery.isFull()) {
      consumer.pause(consumer.assignment());
    } else {
      consumer.resume(consumer.paused());
    }
    ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
    if (records.isEmpty()) {
      topic.verifyInBackground();
    } else {
      topic.verify();
    }
    if (delivery == null) {
      return;
    }
    if (!delivery.isAlive()) {
      throw new IllegalStateException("The receiver's thread has died.");
    }
    records.forEach(record -> newestTimestamp = Math.max(newestTimestamp, record.timestamp()));
    records.forEach(delivery::add);
    Map<Integer, Long> done = delivery.done();
    if (!done.equals(committed)) {
      committed = done;
      progress.save();
      consumer.commitAsync(
          offsets(done),
          (unused, failure) -> {
            if (failure != null) {
              committed = Map.of();
            }
          });
    }
  }

  /**
   * Whether everything before these offsets has been received. Of other members' partitions, only
   * the receiver's stored offsets can tell.
   */
  boolean hasReached(Map<Integer, Long> ends) {
    if (!assigned || (delivery == null && !consumer.assignment().isEmpty())) {
      return false;
    }
    Map<Integer, Long> own = new HashMap<>();
    if (delivery != null) {
      own.putAll(starts);
      own.putAll(delivery.done());
    }
    if (own.entrySet().stream()
        .anyMatch(at -> at.getValue() < ends.getOrDefault(at.getKey(), 0L))) {
      return false;
    }
    Map<Integer, Long> ofOthers = new HashMap<>(ends);
    ofOthers.keySet().removeAll(own.keySet());
    return ofOthers.isEmpty() || hasStored(ofOthers);
  }

  private boolean hasStored(Map<Integer, Long> ends) {
    try {
      Map<Integer, Long> stored = receiver.storedOffsets(topic.id()).orElse(ends);
      return ends.entrySet().stream()
          .allMatch(end -> stored.getOrDefault(end.getKey(), 0L) >= end.getValue());
    } catch (Exception e) {
      LOG.warn("{} cannot yet tell whether it has caught up: {}", group, e.toString());
      return false;
    }
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    assigned = true;
    consumer.pause(partitions);
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    leave();
  }

  /** Stops delivering, and commits what has been received if Kafka still allows it. */
  void leave() {
    RecordDelivery last = delivery;
    delivery = null;
    assigned = false;
    committed = Map.of();
    if (last != null) {
      last.stop();
      progress.save();
      try {
        consumer.commitSync(offsets(last.done()), LAST_COMMIT);
      } catch (KafkaException e) {
        LOG.warn("{} may be given its latest events again: {}", group, e.toString());
      }
    }
  }

  private void tryToBegin() {
    try {
      Optional<Map<Integer, Long>> stored = receiver.storedOffsets(topic.id());
      Map<TopicPartition, OffsetAndMetadata> ofGroup = groupOffsets();
      Map<TopicPartition, Long> unread = firstUnread(ofGroup);
      int lookBack = stored.isPresent() ? 0 : Deduplicator.REMEMBERED;
      Map<Integer, Long> checked = new HashMap<>();
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      for (TopicPartition partition : consumer.assignment()) {
        // Stored offsets too are checked by the group's, and without those nothing vouches for
        // them.
        OffsetAndMetadata offset = ofGroup.get(partition);
        long start =
            offset == null
                ? 0
                : stored
                    .map(all -> all.getOrDefault(partition.partition(), 0L))
                    .orElse(offset.offset());
        if (start > unread.getOrDefault(partition, start)) {
          progress.noteLossUnlessNew();
          start = unread.getOrDefault(partition, 0L);
        }
        if (start > ends.getOrDefault(partition, start)) {
          progress.noteLoss();
          start = 0;
        }
        checked.put(partition.partition(), start);
        if (start > lookBack) {
          consumer.seek(partition, start - lookBack);
        } else {
          consumer.seekToBeginning(List.of(partition));
        }
      }
      // A receiver that stores offsets also stores ids, and knows best what it has had.
      StackProgress known = stored.isPresent() ? new StackProgress(null, Instant.EPOCH) : progress;
      delivery = new RecordDelivery(group, receiver, new Deduplicator(types, checked, known));
      starts = checked;
      delivery.start();
      backoff = new Backoff();
    } catch (Exception e) {
      LOG.warn("{} cannot yet tell where it left off: {}", group, e.toString());
      nextTryNanos = System.nanoTime() + backoff.next().toNanos();
    }
  }

  /** Those that are of this topic. One that was set by hand names no topic, and counts. */
  private Map<TopicPartition, OffsetAndMetadata> groupOffsets() {
    Map<TopicPartition, OffsetAndMetadata> offsets =
        new HashMap<>(consumer.committed(consumer.assignment()));
    offsets
        .values()
        .removeIf(
            offset ->
                offset == null
                    || !List.of("", topic.id()).contains(OffsetMetadata.of(offset).topicId()));
    if (offsets.isEmpty()) {
      progress.noteLossUnlessNew();
    }
    return offsets;
  }

  /**
   * Where the records begin that are newer than all the group has read. That is before its offset
   * if the partition has lost its end and has been filled again.
   */
  private Map<TopicPartition, Long> firstUnread(Map<TopicPartition, OffsetAndMetadata> offsets) {
    Map<TopicPartition, Long> times = new HashMap<>();
    offsets.forEach(
        (partition, offset) ->
            OffsetMetadata.of(offset)
                .newest()
                .ifPresent(newest -> times.put(partition, newest + 1)));
    times.values().forEach(time -> newestTimestamp = Math.max(newestTimestamp, time - 1));
    Map<TopicPartition, Long> unread = new HashMap<>();
    consumer
        .offsetsForTimes(times)
        .forEach(
            (partition, first) -> {
              if (first != null) {
                unread.put(partition, first.offset());
              }
            });
    return unread;
  }

  private Map<TopicPartition, OffsetAndMetadata> offsets(Map<Integer, Long> byPartition) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    byPartition.forEach(
        (partition, offset) ->
            offsets.put(
                new TopicPartition(Names.EVENTS_TOPIC, partition),
                new OffsetAndMetadata(
                    offset,
                    new OffsetMetadata(topic.id(), OptionalLong.of(newestTimestamp)).text())));
    return offsets;
  }
}
