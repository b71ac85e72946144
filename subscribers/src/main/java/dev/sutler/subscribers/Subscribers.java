package dev.sutler.subscribers;

import dev.sutler.subscribers.api.Subscriber;
import dev.sutler.subscribers.chat.ChatSubscriber;
import dev.sutler.subscribers.cmdb.CmdbSubscriber;
import dev.sutler.subscribers.webhook.WebhookSubscriber;
import java.util.List;

/** Where a subscriber is registered. */
public final class Subscribers {
  /** Each is a {@code sutler subscribe NAME}, in the order of the help. */
  public static final List<Subscriber> ALL =
      List.of(
          new CmdbSubscriber(),
          ChatSubscriber.slack(),
          ChatSubscriber.teams(),
          new WebhookSubscriber());

  private Subscribers() {}

  /** Whether one of them reads this variable, such as {@code SUTLER_SLACK_URL_FILE}. */
  public static boolean haveSetting(String variable) {
    return ALL.stream()
        .flatMap(subscriber -> subscriber.settings().stream().map(subscriber::variable))
        .anyMatch(name -> variable.equals(name) || variable.equals(name + "_FILE"));
  }
}
