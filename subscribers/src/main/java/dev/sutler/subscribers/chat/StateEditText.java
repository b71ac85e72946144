package dev.sutler.subscribers.chat;

import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.chat.ChatMessage.Tone;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What a chat is told of one command that edits the state, such as {@code state rm}. */
final class StateEditText {
  private StateEditText() {}

  static ChatMessage of(List<Event> events) {
    Event.Origin origin = events.get(0).origin();
    // What nobody manages any more is what must not be cut off.
    List<Event> changes =
        events.stream()
            .sorted(Comparator.comparing(event -> event.type() != EventType.RESOURCE_FORGOTTEN))
            .toList();
    String summary =
        changes.size() == 1
            ? changes.get(0).subject() + " is " + what(changes.get(0))
            : counts(changes);
    ChatMessage message =
        new ChatMessage(
                Tone.NEUTRAL,
                "%s: %s edited the state: %s"
                    .formatted(
                        origin.workspaceId(),
                        Objects.requireNonNullElse(origin.actor(), "somebody"),
                        summary))
            .list("Changes", changes.stream().map(StateEditText::line).toList(), 3);
    if (changes.get(0).type() == EventType.RESOURCE_FORGOTTEN) {
      message.fact("Forgotten", "means removed from the state, and not destroyed");
    }
    if (changes.stream().anyMatch(event -> event.type() == EventType.RESOURCE_TAINTED)) {
      Remedies.replace(message, origin.workspaceId());
    }
    if (changes.stream().anyMatch(event -> event.type() == EventType.RESOURCE_OUTDATED)) {
      Remedies.runOwedSteps(message, origin.workspaceId());
    }
    return message;
  }

  private static String counts(List<Event> events) {
    return events.stream()
        .collect(
            Collectors.groupingBy(StateEditText::what, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(Collectors.joining(", "));
  }

  private static String line(Event event) {
    String line = what(event) + " " + event.subject();
    if (event.detail() instanceof Detail.Resource resource) {
      return line
          + (resource.from() == null ? "" : " from " + resource.from())
          + (resource.host() == null ? "" : " on " + resource.host())
          + (resource.id() == null ? "" : " [id=" + resource.id() + "]");
    }
    return event.detail() instanceof Detail.Taint taint && taint.host() != null
        ? line + " on " + taint.host()
        : line;
  }

  private static String what(Event event) {
    return event.type().toString().replaceFirst(".*\\.", "");
  }
}
