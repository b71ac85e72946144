package dev.sutler.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * An answer's body, whose reads give up when the server falls silent. The JDK's own stream would
 * wait for ever on a dead connection, as a request's timeout covers only the headers.
 */
final class TimedBodyStream extends InputStream
    implements HttpResponse.BodySubscriber<InputStream> {

  private sealed interface Signal {}

  private record Data(List<ByteBuffer> buffers) implements Signal {}

  private record Failure(Throwable cause) implements Signal {}

  private record End() implements Signal {}

  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
  private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
  private final Queue<ByteBuffer> unread = new ArrayDeque<>();
  private final Duration silence;
  private boolean ended;

  TimedBodyStream(Duration silence) {
    this.silence = silence;
  }

  @Override
  public CompletionStage<InputStream> getBody() {
    return subscription.thenApply(subscribed -> this);
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    given.request(1);
    subscription.complete(given);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    signals.add(new Data(buffers));
  }

  @Override
  public void onError(Throwable cause) {
    signals.add(new Failure(cause));
    subscription.completeExceptionally(cause);
  }

  @Override
  public void onComplete() {
    signals.add(new End());
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (!ended) {
      ByteBuffer buffer = unread.peek();
      if (buffer == null) {
        receive();
      } else if (buffer.hasRemaining()) {
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, offset, count);
        return count;
      } else {
        unread.remove();
      }
    }
    return -1;
  }

  @Override
  public void close() {
    if (!ended) {
      subscription.join().cancel();
    }
  }

  private void receive() throws IOException {
    Signal signal;
    try {
      signal = signals.poll(silence.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    if (signal == null) {
      throw new HttpTimeoutException("nothing came for " + silence.toSeconds() + " s");
    } else if (signal instanceof Failure failure) {
      throw new IOException("the answer broke off", failure.cause());
    } else if (signal instanceof Data data) {
      unread.addAll(data.buffers());
      subscription.join().request(1);
    } else {
      ended = true;
    }
  }
}
