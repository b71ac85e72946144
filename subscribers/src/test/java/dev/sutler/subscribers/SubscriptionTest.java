package dev.sutler.subscribers;

import static dev.sutler.subscribers.StackEvents.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sutler.client.events.EventHandler;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class SubscriptionTest {
  private final StackEvents stackEvents = new StackEvents();
  private final String group = Broker.newName();
  private final List<String> seen = new CopyOnWriteArrayList<>();

  @Test
  void startsAtTheEndAndDropsRepeatsAcrossARestart() throws Exception {
    Event first = stackEvents.taint("first", "");
    Broker.publish(stackEvents.taint("before", ""));
    subscribe(this::note).close();
    Broker.publish(first, first);
    try (Subscription unused = subscribe(this::note)) {
      await().atMost(TIMEOUT).until(() -> seen.contains("first"));
    }
    Broker.publish(first, stackEvents.taint("second", ""));
    try (Subscription unused = subscribe(this::note)) {
      await().atMost(TIMEOUT).until(() -> seen.contains("second"));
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
      String known =
          new String(EventCodec.encode(stackEvents.taint("new", "")), StandardCharsets.UTF_8);
      Broker.publish(stackEvents.stack, known.replace("resource.tainted", "resource.painted"));
      Broker.publish(stackEvents.stack, "not JSON");
      Broker.publish(stackEvents.taint("a", ""), stackEvents.taint("b", ""));
      await().atMost(TIMEOUT).until(() -> seen.contains("b"));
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
      Broker.publish(stackEvents.taint("a", ""));
      await().atMost(TIMEOUT).until(() -> seen.contains("stuck"));
    }
    try (Subscription unused = subscribe(this::note)) {
      await().atMost(TIMEOUT).until(() -> seen.contains("a"));
    }
    assertThat(seen).containsExactly("stuck", "a");
  }

  @Test
  void goesBackWhenRecordsBeforeItsOffsetAreNewerThanAllThatItRead() throws Exception {
    try (Subscription unused = subscribe(this::note)) {
      Broker.publish(stackEvents.taint("a", ""));
      await().atMost(TIMEOUT).until(() -> seen.contains("a"));
    }
    Broker.publish(stackEvents.taint("b", ""), stackEvents.taint("c", ""));
    // As if the partition had lost a record that was read, and b had then taken its place.
    try (Admin admin = Admin.create(new HashMap<>(Broker.kafka()))) {
      var offsets =
          new HashMap<>(
              admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get());
      offsets.values().removeIf(offset -> offset.metadata().isEmpty());
      offsets.replaceAll(
          (partition, offset) -> new OffsetAndMetadata(offset.offset() + 1, offset.metadata()));
      assertThat(offsets).hasSize(1);
      admin.alterConsumerGroupOffsets(group, offsets).all().get();
    }
    try (Subscription unused = subscribe(this::note)) {
      await().atMost(TIMEOUT).until(() -> seen.contains("c"));
    }
    assertThat(seen).containsExactly("a", "b", "c");
  }

  private void note(Event event) {
    seen.add(event.subject());
  }

  private Subscription subscribe(EventHandler handler) throws Exception {
    Subscription subscription = Subscription.builder(Broker.kafka(), group).start(handler);
    assertThat(subscription.awaitReady(TIMEOUT)).isTrue();
    return subscription;
  }
}
