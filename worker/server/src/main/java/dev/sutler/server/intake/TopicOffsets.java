package dev.sutler.server.intake;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Commits offsets with their topic's id, so that one of a lost topic skips nothing in the new. */
record TopicOffsets(Consumer<?, ?> consumer, String topicId) implements ConsumerRebalanceListener {

  void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
    Map<TopicPartition, OffsetAndMetadata> marked = new HashMap<>();
    offsets.forEach(
        (partition, next) ->
            marked.put(
                partition, new OffsetAndMetadata(next.offset(), next.leaderEpoch(), topicId)));
    consumer.commitSync(marked);
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    consumer
        .committed(Set.copyOf(partitions))
        .forEach(
            (partition, offset) -> {
              // An offset that was set by hand names no topic.
              if (offset != null && !List.of("", topicId).contains(offset.metadata())) {
                consumer.seekToBeginning(List.of(partition));
              }
            });
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    // Each command's offset was committed when it had been dealt with.
  }
}
