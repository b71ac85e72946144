package dev.sutler.subscribers.webhook;

import dev.sutler.client.events.Batch;
import dev.sutler.schemas.EventCodec;
import dev.sutler.subscribers.http.HttpMessage;
import dev.sutler.subscribers.http.HttpReceiver;
import dev.sutler.subscribers.http.MessageSender;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Posts each event as Kafka holds it, one at a time. */
final class Webhook extends HttpReceiver {

  private final Signer signer;

  Webhook(MessageSender sender, Signer signer) {
    super(sender);
    this.signer = signer;
  }

  @Override
  protected void post(List<Batch.Delivery> deliveries, Supplier<Stream<HttpMessage>> later)
      throws ExecutionException, InterruptedException {

    for (Batch.Delivery delivery : deliveries) {
      Optional<HttpMessage> message = messageOf(delivery);
      if (message.isPresent()) {
        sender.send(message.get(), later);
      } else {
        sender.setAside().keep(delivery.raw(), "its id cannot be written in an HTTP header");
      }
    }
  }

  @Override
  protected Optional<HttpMessage> messageOf(Batch.Delivery delivery) {
    String id = delivery.event().id();
    String body = delivery.raw().text();
    if (!id.matches("[!-~]{1,256}")) {
      return Optional.empty();
    }
    // Each try is signed anew, since receivers refuse an old timestamp.
    return Optional.of(
        new HttpMessage(
            List.of(delivery.raw()),
            body,
            () -> {
              Map<String, String> headers = new HashMap<>(signer.headers(id, Instant.now(), body));
              headers.put("Content-Type", EventCodec.CONTENT_TYPE);
              return headers;
            }));
  }
}
