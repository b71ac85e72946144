package dev.sutler.subscribers.http;

import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.api.Destination;
import dev.sutler.subscribers.api.SubscriberSettings;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** Posts events to an address, and sets aside in Kafka what is not taken. For one subscription. */
public final class HttpDestination implements Destination {
  private final SubscriberSettings settings;
  private final Set<EventType> types;
  private final HttpTarget target;
  private final Function<MessageSender, HttpReceiver> receivers;
  private Optional<DeadLetters> letters = Optional.empty();

  public HttpDestination(
      SubscriberSettings settings,
      Set<EventType> types,
      HttpTarget target,
      Function<MessageSender, HttpReceiver> receivers) {
    this.settings = settings;
    this.types = types;
    this.target = target;
    this.receivers = receivers;
  }

  @Override
  public Subscription subscribe(Map<String, String> kafka, String group) {
    letters = Optional.of(new DeadLetters(kafka, group));
    return settings.subscription(kafka, group).types(types).startBatches(receiver(letters.get()));
  }

  /** Posts again what the group has set aside. */
  public Resending resend(Map<String, String> kafka, String group)
      throws ExecutionException, InterruptedException {
    try (DeadLetters setAside = new DeadLetters(kafka, group)) {
      return Resending.run(setAside, receiver(setAside), target);
    }
  }

  @Override
  public void close() {
    letters.ifPresent(DeadLetters::close);
  }

  private HttpReceiver receiver(SetAside setAside) {
    return receivers.apply(new MessageSender(target, setAside, MessageSender.SERVER_ERROR_GRACE));
  }
}
