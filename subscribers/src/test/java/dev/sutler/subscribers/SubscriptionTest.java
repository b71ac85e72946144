package dev.sutler.subscribers;

import static dev.sutler.subscribers.Story.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sutler.client.events.EventHandler;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SubscriptionTest {
  private final Story story = new Story();
  private final String group = Broker.newName();
  private final List<String> seen = new CopyOnWriteArrayList<>();

  @Test
  void startsAtTheEndAndDropsRepeatsAcrossARestart() throws Exception {
    Event first = story.taint("first", "");
    Broker.publish(story.taint("before", ""));
    subscribe(this::note).close();
    Broker.publish(first, first);
    try (Subscription unused = subscribe(this::note)) {
      await().atMost(PATIENCE).until(() -> seen.contains("first"));
    }
    Broker.publish(first, story.taint("second", ""));
    try (Subscription unused = subscribe(this::note)) {
      await().atMost(PATIENCE).until(() -> seen.contains("second"));
    }
    assertThat(seen).containsExactly("first", "second");
  }

  @Test
  void passesOverWhatItCannotReadAndRetriesAHandlerThatFails() throws Exception {
    AtomicInteger tries = new AtomicInteger();
    EventHandler flaky =
        event -> {
          if (tries.incrementAndGet() == 1) {
            throw new IllegalStateException("not now");
          }
          note(event);
        };
    try (Subscription unused = subscribe(flaky)) {
      String known = new String(EventCodec.encode(story.taint("new", "")), StandardCharsets.UTF_8);
      Broker.publish(story.stack, known.replace("resource.tainted", "resource.painted"));
      Broker.publish(story.stack, "not JSON");
      Broker.publish(story.taint("a", ""), story.taint("b", ""));
      await().atMost(PATIENCE).until(() -> seen.contains("b"));
    }
    assertThat(seen).containsExactly("a", "b");
  }

  @Test
  void keepsAnEventWhoseHandlerWasInterruptedForTheNextMember() throws Exception {
    EventHandler stuck =
        event -> {
          seen.add("stuck");
          Thread.currentThread().join();
        };
    try (Subscription unused = subscribe(stuck)) {
      Broker.publish(story.taint("a", ""));
      await().atMost(PATIENCE).until(() -> seen.contains("stuck"));
    }
    try (Subscription unused = subscribe(this::note)) {
      await().atMost(PATIENCE).until(() -> seen.contains("a"));
    }
    assertThat(seen).containsExactly("stuck", "a");
  }

  private void note(Event event) {
    seen.add(event.subject());
  }

  private Subscription subscribe(EventHandler handler) throws Exception {
    Subscription subscription = Subscription.builder(Broker.kafka(), group).start(handler);
    assertThat(subscription.awaitReady(PATIENCE)).isTrue();
    return subscription;
  }
}
