package dev.sutler.client.events;

import dev.sutler.schemas.Event;
import java.util.List;
import java.util.Map;

/**
 * A stretch of the topic, in order for each stack. Both lists may be empty.
 *
 * @param events without repeats, and without the types that are unknown or were not asked for
 * @param unreadable the records that are no events of Sutler's
 * @param nextOffsets by partition, where to go on once this batch is done
 */
public record Batch(
    List<Delivery> events, List<Unreadable> unreadable, Map<Integer, Long> nextOffsets) {

  /** A record as Kafka holds it. */
  public record Raw(int partition, long offset, String text) {}

  /** An event, and the record that it was read from. */
  public record Delivery(Event event, Raw raw) {}

  /** A record that is no event, and why not. */
  public record Unreadable(Raw raw, String reason) {}
}
