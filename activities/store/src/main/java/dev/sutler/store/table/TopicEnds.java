package dev.sutler.store.table;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * How far a Kafka topic has come. Retention moves only a partition's start, never its end.
 *
 * @param topicId new each time that the topic is made
 * @param offsets by partition, the offset that the next record gets
 */
public record TopicEnds(String topicId, Map<Integer, Long> offsets) {

  public TopicEnds {
    offsets = Collections.unmodifiableMap(new TreeMap<>(offsets));
  }

  /** How many records the topic has ever had. */
  public long total() {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Whether both are of one topic, which has not grown in between. */
  public boolean hasPartitionsOf(TopicEnds other) {
    return topicId.equals(other.topicId) && offsets.size() == other.offsets.size();
  }

  public long of(int partition) {
    return offsets.getOrDefault(partition, 0L);
  }
}
