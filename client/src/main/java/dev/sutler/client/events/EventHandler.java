package dev.sutler.client.events;

import dev.sutler.schemas.Event;

/** Acts on one event at a time, on a thread of the subscription's. */
@FunctionalInterface
public interface EventHandler {

  /**
   * May take as long as it needs. If it throws, it is given the same event again after a {@link
   * Backoff}, and later events wait; so return from an event that can never be handled.
   */
  void handle(Event event) throws Exception;
}
