package dev.sutler.client.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.EventType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Makes batches of records, dropping repeats. It needs no storage: each partition is read from a
 * little before its start, and those records only teach it their ids.
 *
 * <p>Ids are compared, not sequences, which begin again at 1 when a store is replaced.
 */
final class Deduplicator {
  /** Far more than a relay sends again after a failure. */
  static final int REMEMBERED = 5_000;

  private final Set<EventType> types;
  private final Map<Integer, Long> starts;
  private final StackProgress progress;
  private final Map<Integer, Long> lastOffsets = new HashMap<>();
  private final Map<Integer, Set<String>> recentIds = new HashMap<>();

  /** Takes, by partition, the first offset that is yet to be delivered. */
  Deduplicator(Set<EventType> types, Map<Integer, Long> starts, StackProgress progress) {
    this.types = types;
    this.starts = new HashMap<>(starts);
    this.progress = progress;
  }

  Batch toBatch(List<ConsumerRecord<byte[], byte[]>> records) {
    List<Batch.Delivery> events = new ArrayList<>();
    List<Batch.Unreadable> unreadable = new ArrayList<>();
    Map<Integer, Long> next = new TreeMap<>();
    for (ConsumerRecord<byte[], byte[]> record : records) {
      noticeRewind(record);
      boolean due = isDue(record);
      Batch.Raw raw = raw(record);
      try {
        Optional<Event> event = wanted(record);
        if (event.isPresent() && isNew(record.partition(), event.get().id()) && due) {
          events.add(new Batch.Delivery(event.get(), raw));
        }
      } catch (RuntimeException e) {
        if (due) {
          unreadable.add(new Batch.Unreadable(raw, String.valueOf(e.getMessage())));
        }
      }
      if (due) {
        next.put(record.partition(), record.offset() + 1);
      }
    }
    return new Batch(List.copyOf(events), List.copyOf(unreadable), next);
  }

  /** The events that these records would give, without counting them as seen. */
  Stream<Batch.Delivery> preview(Stream<ConsumerRecord<byte[], byte[]>> records) {
    Set<String> previewed = new HashSet<>();
    return records
        .filter(this::isDue)
        .flatMap(record -> unseen(record).stream())
        .filter(delivery -> previewed.add(delivery.event().id()));
  }

  void received(Batch batch, Predicate<Batch.Raw> wasSetAside) {
    batch
        .events()
        .forEach(delivery -> progress.add(delivery.event(), wasSetAside.test(delivery.raw())));
  }

  private Optional<Batch.Delivery> unseen(ConsumerRecord<byte[], byte[]> record) {
    Set<String> seen = recentIds.getOrDefault(record.partition(), Set.of());
    try {
      return wanted(record)
          .filter(event -> !seen.contains(event.id()))
          .map(event -> new Batch.Delivery(event, raw(record)));
    } catch (RuntimeException noEvent) {
      return Optional.empty();
    }
  }

  private Optional<Event> wanted(ConsumerRecord<byte[], byte[]> record) {
    return EventCodec.decode(value(record))
        .filter(event -> types.contains(event.type()) && !progress.isResent(event));
  }

  /** The consumer goes back by itself when a partition has lost its end. */
  private void noticeRewind(ConsumerRecord<byte[], byte[]> record) {
    Long last = lastOffsets.put(record.partition(), record.offset());
    if (last != null && record.offset() <= last) {
      starts.remove(record.partition());
      progress.noteLoss();
    }
  }

  private static Batch.Raw raw(ConsumerRecord<byte[], byte[]> record) {
    return new Batch.Raw(record.partition(), record.offset(), new String(value(record), UTF_8));
  }

  private static byte[] value(ConsumerRecord<byte[], byte[]> record) {
    return record.value() == null ? new byte[0] : record.value();
  }

  /** False for a record that is read only for its id. */
  boolean isDue(ConsumerRecord<byte[], byte[]> record) {
    return record.offset() >= starts.getOrDefault(record.partition(), 0L);
  }

  private boolean isNew(int partition, String id) {
    Set<String> ids = recentIds.computeIfAbsent(partition, unused -> new LinkedHashSet<>());
    boolean known = ids.remove(id);
    ids.add(id);
    if (ids.size() > REMEMBERED) {
      ids.remove(ids.iterator().next());
    }
    return !known;
  }
}
