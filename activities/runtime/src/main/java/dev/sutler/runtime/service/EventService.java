package dev.sutler.runtime.service;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The events in the store, and how far they have come on their way to Kafka. */
public interface EventService {

  /**
   * The events that have not been pruned, as Kafka gets them: of the stack, or with null of all the
   * caller's stacks. Any page may be empty.
   *
   * @param after 0 at first, and then the number that the page before gave as its next
   */
  Page<String> read(@Nullable String stack, long after);

  /** Whether Kafka has yet to acknowledge an event of the stack, or with null of any stack. */
  boolean hasUndelivered(@Nullable String stack);

  /** Empty until Kafka has acknowledged an event. */
  Optional<Acknowledged> acknowledged();

  /** Where each partition of the topic ended when Kafka last acknowledged events. */
  record Acknowledged(String topicId, Map<Integer, Long> offsets) {}
}
