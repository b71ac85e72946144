package dev.sutler.subscribers.http;

import dev.sutler.subscribers.api.Subscriber;
import dev.sutler.subscribers.api.SubscriberSettings;
import java.util.List;

/** A subscriber that posts to {@code SUTLER_<NAME>_URL}. Its command has {@code -resend}. */
public abstract class HttpSubscriber extends Subscriber {

  protected HttpSubscriber(String name, String summary, List<String> settings) {
    super(name, summary, settings);
  }

  @Override
  public abstract HttpDestination configure(SubscriberSettings settings);

  @Override
  public String description() {
    return "Posts to SUTLER_<NAME>_URL the events that SUTLER_<NAME>_TYPES lists; a webhook signs them with SUTLER_WEBHOOK_SECRET. A new subscriber starts at the topic's end.";
  }
}
