package dev.sutler.runtime.service;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far events have come on their way from the store to Kafka. */
public interface EventService {

  /** Whether Kafka has yet to acknowledge an event of the stack, or with null of any stack. */
  boolean hasUndelivered(@Nullable String stack);

  /** Empty until Kafka has acknowledged an event. */
  Optional<Acknowledged> acknowledged();

  /** Where each partition of the topic ended when Kafka last acknowledged events. */
  record Acknowledged(String topicId, Map<Integer, Long> offsets) {}
}
