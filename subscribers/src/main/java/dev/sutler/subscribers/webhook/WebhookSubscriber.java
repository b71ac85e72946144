package dev.sutler.subscribers.webhook;

import dev.sutler.schemas.EventType;
import dev.sutler.subscribers.api.SubscriberSettings;
import dev.sutler.subscribers.http.HttpDestination;
import dev.sutler.subscribers.http.HttpSubscriber;
import dev.sutler.subscribers.http.HttpTarget;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** {@code sutler subscribe webhook}. */
public final class WebhookSubscriber extends HttpSubscriber {

  public WebhookSubscriber() {
    super(
        "webhook",
        "Post each event to an address, signed.",
        List.of("URL", "GROUP", "TYPES", "SECRET"));
  }

  @Override
  public HttpDestination configure(SubscriberSettings settings) {
    Set<EventType> types = settings.types().orElse(EnumSet.allOf(EventType.class));
    HttpTarget target = HttpTarget.of(settings);
    Signer signer =
        settings.required(
            "SECRET",
            "the key that signs each post: whsec_ and 32 random bytes in base64",
            Signer::new);
    return new HttpDestination(settings, types, target, sender -> new Webhook(sender, signer));
  }
}
