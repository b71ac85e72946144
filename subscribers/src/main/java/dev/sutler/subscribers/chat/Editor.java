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
final class Editor {
  private static final int MOST_AT_ONCE = 4;
  private static final int TAINT_MESSAGES_PER_RUN = 3;

  /** After this long a run's taints are news again. */
  private static final Duration MEMORY = Duration.ofMinutes(10);

  /** A message, and the records that it tells of. */
  record Post(Notice notice, List<Batch.Raw> records) {}

  /** What to send, and the events that lack something which a message needs. */
  record Edition(List<Post> posts, List<Batch.Raw> incomplete) {}

  private record Told(int messages, Instant last) {}

  private final Map<String, Told> toldByRun = new HashMap<>();
  private final InstantSource clock;
  private final boolean tellsOfFailedRuns;

  /** Taints are left to the end of their run only if the channel is told of that. */
  Editor(InstantSource clock, boolean tellsOfFailedRuns) {
    this.clock = clock;
    this.tellsOfFailedRuns = tellsOfFailedRuns;
  }

  /** Makes one digest of what would be more than {@code allowed} messages, or more than four. */
  Edition edit(List<Batch.Delivery> deliveries, long allowed) {
    toldByRun.values().removeIf(told -> told.last().plus(MEMORY).isBefore(clock.instant()));
    List<Post> posts = new ArrayList<>();
    List<Batch.Raw> incomplete = new ArrayList<>();
    for (List<Batch.Delivery> story : stories(deliveries)) {
      List<Event> events = story.stream().map(Batch.Delivery::event).toList();
      List<Batch.Raw> records = story.stream().map(Batch.Delivery::raw).toList();
      try {
        if (events.get(0).type() != EventType.RESOURCE_TAINTED) {
          posts.add(new Post(Wording.of(events.get(0)), records));
        } else {
          tellOfTaints(events, records, posts);
        }
      } catch (RuntimeException e) {
        incomplete.addAll(records);
      }
    }
    boolean tooMany = posts.size() > Math.max(1, Math.min(allowed, MOST_AT_ONCE));
    return new Edition(tooMany ? List.of(digest(posts)) : posts, incomplete);
  }

  private void tellOfTaints(List<Event> taints, List<Batch.Raw> records, List<Post> posts) {
    String run = run(taints.get(0));
    Told before = toldByRun.get(run);
    int number = before == null || !tellsOfFailedRuns ? 1 : before.messages() + 1;
    if (number <= TAINT_MESSAGES_PER_RUN) {
      posts.add(new Post(Wording.ofTaints(taints, number == TAINT_MESSAGES_PER_RUN), records));
      toldByRun.put(run, new Told(number, clock.instant()));
    }
  }

  /** The taints of one run go together, and every other event by itself. */
  private static List<List<Batch.Delivery>> stories(List<Batch.Delivery> deliveries) {
    Map<String, List<Batch.Delivery>> stories = new LinkedHashMap<>();
    for (Batch.Delivery delivery : deliveries) {
      Event event = delivery.event();
      String key = event.type() == EventType.RESOURCE_TAINTED ? run(event) : event.id();
      stories.computeIfAbsent(key, unused -> new ArrayList<>()).add(delivery);
    }
    return List.copyOf(stories.values());
  }

  private static String run(Event event) {
    return event.origin().stack() + "/" + event.origin().runId();
  }

  private static Post digest(List<Post> posts) {
    return new Post(
        Wording.digest(
            posts.stream().map(Post::notice).sorted(Comparator.comparing(Notice::tone)).toList()),
        posts.stream().flatMap(post -> post.records().stream()).toList());
  }
}
