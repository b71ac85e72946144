package dev.sutler.subscribers.chat;

import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.subscribers.chat.ChatMessage.Tone;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a chat is told of rollouts. */
final class RolloutMessages {
  private static final int MOST_NAMED = 5;

  private RolloutMessages() {}

  /** For a channel that asks for the starts or the ends of batches. */
  static ChatMessage ofBatch(Event event, Detail.RolloutBatch batch) {
    String what = event.type() == EventType.ROLLOUT_BATCH_STARTED ? "started" : "completed";
    ChatMessage message =
        new ChatMessage(
            Tone.NEUTRAL,
            "%s: rollout %s %s %s"
                .formatted(event.origin().workspaceId(), batch.rollout(), what, batch.position()));
    return message
        .fact("Failures so far", failuresSoFar(batch))
        .list("In this batch", batch.members(), batch.size(), 1);
  }

  /** Null if there are none. */
  static @Nullable String failuresSoFar(Detail.RolloutBatch batch) {
    return batch.failures() == 0 ? null : failures(batch.failures(), batch.maxFailures());
  }

  /** For a channel that does not hear of the run's end. */
  static ChatMessage ofStop(WorkspaceId workspace, Detail.RolloutStopped stop) {
    ChatMessage message = new ChatMessage(Tone.BAD, workspace + ": " + stopped(stop));
    addStops(message, List.of(stop));
    Remedies.repairOrApply(message, workspace);
    return message;
  }

  /** The first in full, and where each other stopped. */
  static void addStops(ChatMessage message, List<Detail.RolloutStopped> stops) {
    if (stops.isEmpty()) {
      return;
    }
    Detail.RolloutStopped first = stops.get(0);
    message
        .fact("Done", some(first.done(), first.doneMembers()))
        .fact("Failed", failures(first.failures(), first.maxFailures()))
        .fact("Left untouched", some(first.left(), first.leftMembers()))
        .fact(
            "Also",
            stops.stream().skip(1).map(RolloutMessages::stopped).collect(Collectors.joining("; ")));
  }

  static String stopped(Detail.RolloutStopped stop) {
    return "rollout %s stopped at %s".formatted(stop.rollout(), stop.position());
  }

  /** The count comes first, so that it is never cut off. */
  private static String some(int count, List<String> addresses) {
    List<String> named = addresses.stream().limit(MOST_NAMED).toList();
    return named.isEmpty()
        ? Integer.toString(count)
        : count + ": " + String.join(", ", named) + (count > named.size() ? ", …" : "");
  }

  private static String failures(int failures, int allowed) {
    return "%d (%d allowed)".formatted(failures, allowed);
  }
}
