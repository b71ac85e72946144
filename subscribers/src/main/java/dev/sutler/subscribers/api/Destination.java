package dev.sutler.subscribers.api;

import dev.sutler.client.events.EventHandler;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.EventType;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;

/** Where a configured {@link Subscriber} puts its events. It is closed after its subscription. */
public interface Destination extends AutoCloseable {

  /** Gives the handler each new event of the types in {@code TYPES}, by default all. */
  static Destination of(SubscriberSettings settings, EventHandler handler) {
    Set<EventType> types = settings.types().orElse(EnumSet.allOf(EventType.class));
    return (kafka, group) -> settings.subscription(kafka, group).types(types).start(handler);
  }

  /** Starts delivering in the background, given Kafka's client properties and a consumer group. */
  Subscription subscribe(Map<String, String> kafka, String group);

  /**
   * Gets ready, and gives up once {@code stop} is counted down.
   *
   * @return a consumer group to use by default, in the place of {@code sutler-NAME}
   */
  default Optional<String> prepare(CountDownLatch stop) throws InterruptedException {
    return Optional.empty();
  }

  /** By name, what the health check asks besides whether the subscription is ready. */
  default Map<String, Callable<Boolean>> healthChecks() {
    return Map.of();
  }

  @Override
  default void close() {}
}
