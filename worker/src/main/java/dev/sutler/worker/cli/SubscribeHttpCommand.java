package dev.sutler.worker.cli;

import dev.sutler.client.events.Receiver;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.chat.Chat;
import dev.sutler.subscribers.http.DeadLetters;
import dev.sutler.subscribers.http.SetAside;
import dev.sutler.subscribers.http.Target;
import dev.sutler.subscribers.webhook.Signer;
import dev.sutler.subscribers.webhook.Webhook;
import dev.sutler.worker.health.Monitor;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Command;

/** {@code sutler subscribe slack}, {@code teams} and {@code webhook}. */
@Command(
    description =
        "Posts to SUTLER_<NAME>_URL the events that SUTLER_<NAME>_TYPES lists; a webhook signs them with SUTLER_WEBHOOK_SECRET. A new subscriber starts at the topic's end."
            + SubscribeCommand.LIFE)
final class SubscribeHttpCommand extends SubscribeCommand {
  enum Kind {
    SLACK,
    TEAMS,
    WEBHOOK
  }

  private final Kind kind;

  SubscribeHttpCommand(Kind kind) {
    this.kind = kind;
  }

  @Override
  void subscribe(Context context) throws InterruptedException {
    SubscriberSettings own =
        new SubscriberSettings(context.settings(), kind.name().toLowerCase(Locale.ROOT));
    Set<EventType> types =
        own.types()
            .orElse(kind == Kind.WEBHOOK ? EnumSet.allOf(EventType.class) : Chat.USUAL_TYPES);
    Function<SetAside, Receiver> receiver = receiver(own, types);
    String group = own.group().orElse("sutler-" + own.name());
    Map<String, String> kafka = Servers.forEvents(context).kafka();
    try (Monitor monitor = begin(context);
        DeadLetters letters = new DeadLetters(kafka, group)) {
      serve(
          monitor,
          group,
          () ->
              Subscription.builder(kafka, group)
                  .types(types)
                  .startBatches(receiver.apply(letters)));
    }
  }

  /** Reads the settings now, so that a bad one is refused before any server is started. */
  private Function<SetAside, Receiver> receiver(SubscriberSettings own, Set<EventType> types) {
    Target target = own.target();
    return switch (kind) {
      case SLACK -> setAside -> Chat.slack(target, types, setAside);
      case TEAMS -> setAside -> Chat.teams(target, types, setAside);
      case WEBHOOK -> {
        Signer signer = own.signer();
        yield setAside -> new Webhook(target, signer, setAside);
      }
    };
  }
}
