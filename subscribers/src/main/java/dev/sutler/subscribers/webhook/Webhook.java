package dev.sutler.subscribers.webhook;

import dev.sutler.client.events.Batch;
import dev.sutler.client.events.Receiver;
import dev.sutler.schemas.EventCodec;
import dev.sutler.subscribers.http.SetAside;
import dev.sutler.subscribers.http.Target;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** Posts each event as Kafka holds it, one at a time. */
public final class Webhook implements Receiver {
  private final Target target;
  private final Signer signer;
  private final SetAside setAside;

  public Webhook(Target target, Signer signer, SetAside setAside) {
    this.target = target;
    this.signer = signer;
    this.setAside = setAside;
  }

  @Override
  public void receive(Batch batch) throws ExecutionException, InterruptedException {
    setAside.keepUnreadable(batch);
    for (Batch.Delivery delivery : batch.events()) {
      Optional<String> refusal = post(delivery.event().id(), delivery.raw().text());
      if (refusal.isPresent()) {
        setAside.keep(delivery.raw(), refusal.get());
      }
    }
  }

  private Optional<String> post(String id, String body) throws InterruptedException {
    if (!id.matches("[!-~]{1,256}")) {
      return Optional.of("its id cannot be written in an HTTP header");
    }
    // Each try is signed anew, since receivers refuse an old timestamp.
    return target.post(
        body,
        () -> {
          Map<String, String> headers = new HashMap<>(signer.headers(id, Instant.now(), body));
          headers.put("Content-Type", EventCodec.CONTENT_TYPE);
          return headers;
        });
  }
}
