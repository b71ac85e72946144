package dev.sutler.subscribers.chat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.client.events.Batch;
import dev.sutler.subscribers.http.HttpMessage;
import dev.sutler.subscribers.http.HttpReceiver;
import dev.sutler.subscribers.http.MessageSender;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Posts messages about events to one channel. For one subscription. */
final class Chat extends HttpReceiver {
  private static final Duration GATHERING = Duration.ofSeconds(2);

  /** Slack takes one message a second. */
  private static final Duration BETWEEN_POSTS = Duration.ofSeconds(1);

  private static final Map<String, String> HEADERS =
      Map.of("Content-Type", "application/json; charset=utf-8");

  private final RateLimit rateLimit = new RateLimit(InstantSource.system());
  private final Function<ChatMessage, JsonNode> format;

  private final MessageComposer composer;

  Chat(Function<ChatMessage, JsonNode> format, MessageSender sender, ChatFilter filter) {
    super(sender);
    this.format = format;
    this.composer = new MessageComposer(filter);
  }

  @Override
  public int largestBatch() {
    return 20_000;
  }

  /** Events wait here, uncommitted, for as long as the channel has had enough. */
  @Override
  public Duration gathering() {
    return GATHERING.plus(rateLimit.untilNext());
  }

  @Override
  protected void post(List<Batch.Delivery> deliveries, Supplier<Stream<HttpMessage>> later)
      throws ExecutionException, InterruptedException {

    List<Batch.Delivery> events = new ArrayList<>(deliveries);
    events.removeIf(delivery -> sender.takeSentAhead(delivery.raw()));
    MessageComposer.Composition composition = composer.compose(events, rateLimit.available());
    for (Batch.Raw record : composition.incomplete()) {
      sender.setAside().keep(record, "it lacks a field that its type requires");
    }
    Deque<HttpMessage> messages =
        new ArrayDeque<>(composition.posts().stream().map(this::render).toList());
    Duration pause = Duration.ZERO;
    while (!messages.isEmpty()) {
      Thread.sleep(pause.toMillis());
      pause = BETWEEN_POSTS;
      sender.send(messages.remove(), () -> Stream.concat(messages.stream(), later.get()));
      rateLimit.spend();
    }
  }

  @Override
  protected Optional<HttpMessage> messageOf(Batch.Delivery delivery) {
    return composer.compose(List.of(delivery), 1).posts().stream().findFirst().map(this::render);
  }

  private HttpMessage render(MessageComposer.Post post) {
    return new HttpMessage(post.records(), format.apply(post.message()).toString(), () -> HEADERS);
  }
}
