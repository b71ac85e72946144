package dev.sutler.subscribers.chat;

import dev.sutler.client.events.Batch;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the events of a batch into few messages, so that a failing fleet is no flood. */
final class MessageComposer {
  private static final int MOST_AT_ONCE = 4;
  private static final int TAINT_MESSAGES_PER_RUN = 3;

  /** After this long a run's taints are news again. */
  private static final Duration MEMORY = Duration.ofMinutes(10);

  /** A message, and the records that it tells of. */
  record Post(ChatMessage message, List<Batch.Raw> records) {}

  /** What to send, and the events that lack something which a message needs. */
  record Composition(List<Post> posts, List<Batch.Raw> incomplete) {}

  private record TaintMessages(int messages, Instant last) {}

  private final Map<String, TaintMessages> taintMessagesByRun = new HashMap<>();
  private final InstantSource clock;
  private final boolean reportsFailedRuns;

  /** Taints are left to the end of their run only if the channel is told of that. */
  MessageComposer(InstantSource clock, boolean reportsFailedRuns) {
    this.clock = clock;
    this.reportsFailedRuns = reportsFailedRuns;
  }

  /** Makes one digest of what would be more than {@code allowed} messages, or more than four. */
  Composition compose(List<Batch.Delivery> deliveries, long allowed) {
    taintMessagesByRun
        .values()
        .removeIf(sent -> sent.last().plus(MEMORY).isBefore(clock.instant()));
    List<Post> posts = new ArrayList<>();
    List<Batch.Raw> incomplete = new ArrayList<>();
    for (List<Batch.Delivery> group : groups(deliveries)) {
      List<Event> events = group.stream().map(Batch.Delivery::event).toList();
      List<Batch.Raw> records = group.stream().map(Batch.Delivery::raw).toList();
      try {
        if (events.get(0).type() != EventType.RESOURCE_TAINTED) {
          posts.add(new Post(ChatText.of(events.get(0)), records));
        } else {
          addTaints(events, records, posts);
        }
      } catch (RuntimeException e) {
        incomplete.addAll(records);
      }
    }
    boolean tooMany = posts.size() > Math.max(1, Math.min(allowed, MOST_AT_ONCE));
    return new Composition(tooMany ? List.of(digest(posts)) : posts, incomplete);
  }

  private void addTaints(List<Event> taints, List<Batch.Raw> records, List<Post> posts) {
    String run = run(taints.get(0));
    TaintMessages before = taintMessagesByRun.get(run);
    int number = before == null || !reportsFailedRuns ? 1 : before.messages() + 1;
    if (number <= TAINT_MESSAGES_PER_RUN) {
      posts.add(new Post(ChatText.ofTaints(taints, number == TAINT_MESSAGES_PER_RUN), records));
      taintMessagesByRun.put(run, new TaintMessages(number, clock.instant()));
    }
  }

  /** The taints of one run go together, and every other event by itself. */
  private static List<List<Batch.Delivery>> groups(List<Batch.Delivery> deliveries) {
    Map<String, List<Batch.Delivery>> groups = new LinkedHashMap<>();
    for (Batch.Delivery delivery : deliveries) {
      Event event = delivery.event();
      String key = event.type() == EventType.RESOURCE_TAINTED ? run(event) : event.id();
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(delivery);
    }
    return List.copyOf(groups.values());
  }

  private static String run(Event event) {
    return event.origin().stack() + "/" + event.origin().runId();
  }

  private static Post digest(List<Post> posts) {
    return new Post(
        ChatText.digest(
            posts.stream()
                .map(Post::message)
                .sorted(Comparator.comparing(ChatMessage::tone))
                .toList()),
        posts.stream().flatMap(post -> post.records().stream()).toList());
  }
}
