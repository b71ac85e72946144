package dev.sutler.client.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.EventType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Makes batches of records, dropping repeats. It needs no storage: each partition is read from a
 * little before its start, and those records only teach it their ids.
 *
 * <p>Ids are compared, not sequences, which begin again at 1 when a store is replaced.
 */
final class Sieve {
  /** Far more than a relay sends again after a failure. */
  static final int REMEMBERED = 5_000;

  private final Set<EventType> types;
  private final Map<Integer, Long> starts;
  private final Map<Integer, Set<String>> recentIds = new HashMap<>();

  /** Takes, by partition, the first offset that is yet to be delivered. */
  Sieve(Set<EventType> types, Map<Integer, Long> starts) {
    this.types = types;
    this.starts = starts;
  }

  Batch sift(List<ConsumerRecord<byte[], byte[]>> records) {
    List<Batch.Delivery> events = new ArrayList<>();
    List<Batch.Unreadable> unreadable = new ArrayList<>();
    Map<Integer, Long> next = new TreeMap<>();
    for (ConsumerRecord<byte[], byte[]> record : records) {
      boolean due = isDue(record);
      byte[] value = record.value() == null ? new byte[0] : record.value();
      Batch.Raw raw = new Batch.Raw(record.partition(), record.offset(), new String(value, UTF_8));
      try {
        Optional<Event> event = EventCodec.decode(value).filter(it -> types.contains(it.type()));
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
