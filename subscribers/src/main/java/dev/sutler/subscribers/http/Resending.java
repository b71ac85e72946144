package dev.sutler.subscribers.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.client.events.Batch;
import dev.sutler.schemas.EventCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/**
 * What became of the records that a subscriber had set aside, when they were posted again.
 *
 * @param failures why each record that is still set aside was not taken
 * @param unusable how many records no message can be made of
 */
public record Resending(int sent, List<String> failures, int unusable) {

  /** Posts each once, oldest first. It stops at the first sign that the target is away. */
  public static Resending run(DeadLetters letters, HttpReceiver receiver, HttpTarget target)
      throws ExecutionException, InterruptedException {
    int sent = 0;
    int unusable = 0;
    List<String> failures = new ArrayList<>();
    for (Map.Entry<Long, String> letter : letters.unsent().entrySet()) {
      Optional<HttpMessage> message =
          read(new Batch.Raw(0, letter.getKey(), letter.getValue())).flatMap(receiver::messageOf);
      if (message.isEmpty()) {
        unusable++;
        continue;
      }
      PostOutcome outcome = post(target, message.get());
      if (outcome.kind() == PostOutcome.Kind.TAKEN) {
        letters.markResent(letter.getKey());
        sent++;
        continue;
      }
      failures.add("offset %d: %s".formatted(letter.getKey(), outcome.description()));
      if (outcome.kind() == PostOutcome.Kind.UNAVAILABLE) {
        break;
      }
    }
    return new Resending(sent, List.copyOf(failures), unusable);
  }

  /** A rate limit that says when it ends is waited out. */
  private static PostOutcome post(HttpTarget target, HttpMessage message)
      throws InterruptedException {
    PostOutcome outcome = target.post(message);
    if (outcome.kind() != PostOutcome.Kind.UNAVAILABLE
        || outcome.retryAfter().isZero()
        || outcome.retryAfter().toMinutes() > 1) {
      return outcome;
    }
    Thread.sleep(outcome.retryAfter().toMillis());
    return target.post(message);
  }

  private static Optional<Batch.Delivery> read(Batch.Raw raw) {
    try {
      return EventCodec.decode(raw.text().getBytes(UTF_8))
          .map(event -> new Batch.Delivery(event, raw));
    } catch (RuntimeException noEvent) {
      return Optional.empty();
    }
  }
}
