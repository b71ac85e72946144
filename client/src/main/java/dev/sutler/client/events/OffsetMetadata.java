package dev.sutler.client.events;

import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * What is committed with an offset, to tell later whether it still means the same place.
 *
 * @param topicId empty for an offset that was set by hand
 * @param newest no record before the offset had a later timestamp
 */
record OffsetMetadata(String topicId, OptionalLong newest) {

  static OffsetMetadata of(OffsetAndMetadata offset) {
    String[] words = offset.metadata().split(" ", 2);
    return new OffsetMetadata(
        words[0],
        words.length == 2 && words[1].matches("\\d{1,18}")
            ? OptionalLong.of(Long.parseLong(words[1]))
            : OptionalLong.empty());
  }

  String text() {
    return newest.isPresent() ? topicId + " " + newest.getAsLong() : topicId;
  }
}
