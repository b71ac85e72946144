package dev.sutler.subscribers.chat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.client.events.Batch;
import dev.sutler.client.events.Receiver;
import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.http.SetAside;
import dev.sutler.subscribers.http.Target;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** Posts messages about events to one channel. For one subscription. */
public final class Chat implements Receiver {
  /** What a channel is told of by default: taints, approvals wanted, and the end of runs. */
  public static final Set<EventType> USUAL_TYPES =
      Set.of(
          EventType.RESOURCE_TAINTED,
          EventType.RUN_APPROVAL_REQUESTED,
          EventType.RUN_COMPLETED,
          EventType.RUN_FAILED);

  private static final Duration GATHERING = Duration.ofSeconds(2);

  /** Slack takes one message a second. */
  private static final Duration BETWEEN_POSTS = Duration.ofSeconds(1);

  private static final Map<String, String> HEADERS =
      Map.of("Content-Type", "application/json; charset=utf-8");

  private final Allowance allowance = new Allowance(InstantSource.system());
  private final Function<Notice, JsonNode> format;
  private final Target target;
  private final Editor editor;
  private final SetAside setAside;

  private Chat(
      Function<Notice, JsonNode> format, Target target, Set<EventType> types, SetAside setAside) {
    this.format = format;
    this.target = target;
    this.editor = new Editor(InstantSource.system(), types.contains(EventType.RUN_FAILED));
    this.setAside = setAside;
  }

  /** For a Slack incoming webhook, and a subscription to these types. */
  public static Chat slack(Target target, Set<EventType> types, SetAside setAside) {
    return new Chat(SlackMessage::of, target, types, setAside);
  }

  /** For a Teams Workflows webhook, and a subscription to these types. */
  public static Chat teams(Target target, Set<EventType> types, SetAside setAside) {
    return new Chat(TeamsMessage::of, target, types, setAside);
  }

  @Override
  public int largestBatch() {
    return 20_000;
  }

  /** Events wait here, uncommitted, for as long as the channel has had enough. */
  @Override
  public Duration gathering() {
    return GATHERING.plus(allowance.untilNext());
  }

  @Override
  public void receive(Batch batch) throws ExecutionException, InterruptedException {
    setAside.keepUnreadable(batch);
    Editor.Edition edition = editor.edit(batch.events(), allowance.available());
    for (Batch.Raw record : edition.incomplete()) {
      setAside.keep(record, "it lacks a field that its type requires");
    }
    Duration pause = Duration.ZERO;
    for (Editor.Post post : edition.posts()) {
      Thread.sleep(pause.toMillis());
      pause = BETWEEN_POSTS;
      Optional<String> refusal = target.post(format.apply(post.notice()).toString(), () -> HEADERS);
      allowance.spend();
      if (refusal.isPresent()) {
        for (Batch.Raw record : post.records()) {
          setAside.keep(record, refusal.get());
        }
      }
    }
  }
}
