package dev.sutler.subscribers.http;

import dev.sutler.client.events.Batch;
import dev.sutler.client.events.Receiver;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A receiver that posts the events it is given, and sets aside the records that are none. */
public abstract class HttpReceiver implements Receiver {
  protected final MessageSender sender;

  protected HttpReceiver(MessageSender sender) {
    this.sender = sender;
  }

  /** The message that tells of this event alone, if one can be made. */
  protected abstract Optional<HttpMessage> messageOf(Batch.Delivery delivery);

  /** Posts a batch's events, given the messages that wait behind them. */
  protected abstract void post(List<Batch.Delivery> events, Supplier<Stream<HttpMessage>> later)
      throws ExecutionException, InterruptedException;

  @Override
  public final void receive(Batch batch) throws ExecutionException, InterruptedException {
    receive(batch, Stream::empty);
  }

  @Override
  public final void receive(Batch batch, Supplier<Stream<Batch.Delivery>> later)
      throws ExecutionException, InterruptedException {
    for (Batch.Unreadable record : batch.unreadable()) {
      sender.setAside().keep(record.raw(), record.reason());
    }
    post(batch.events(), () -> later.get().map(this::messageOf).flatMap(Optional::stream));
  }

  @Override
  public final boolean takeSetAside(Batch.Raw record) {
    return sender.takeSetAside(record);
  }
}
