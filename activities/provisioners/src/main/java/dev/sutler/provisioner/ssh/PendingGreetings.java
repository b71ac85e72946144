package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.transport.BackgroundThreads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.sshd.client.session.ClientSession;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one host that it has not greeted yet. A slow server greets the oldest in the
 * end, while a port forward that was made before its machine booted greets only a new one. So each
 * try adds a connection and waits for them all.
 */
final class PendingGreetings {
  private static final int MOST = 6;

  /** A connection that is not logged in, and the bastion's that it runs through. */
  record Pending(
      ClientSession session, SshHandshake handshake, @Nullable PooledConnection bastion) {}

  private final List<Pending> waiting = new ArrayList<>();

  /** Keeps it for that long at most. When there are too many, the oldest but one makes room. */
  synchronized void add(Pending pending, Duration limit) {
    if (waiting.size() == MOST) {
      drop(waiting.get(1));
    }
    waiting.add(pending);
    Runnable cancel = BackgroundThreads.after(limit, () -> drop(pending));
    pending.session().addCloseFutureListener(closed -> cancel.run());
  }

  private synchronized void drop(Pending pending) {
    if (waiting.remove(pending)) {
      pending.session().close(true);
    }
  }

  /** The oldest that has been greeted. The others are then closed. */
  synchronized Optional<Pending> take() {
    waiting.removeIf(pending -> !pending.handshake().greeting().getNow(true));
    Optional<Pending> greeted =
        waiting.stream()
            .filter(pending -> pending.handshake().greeting().getNow(false))
            .findFirst();
    if (greeted.isPresent()) {
      waiting.remove(greeted.get());
      close();
    }
    return greeted;
  }

  /** Like {@link #take}, once any is greeted or closed, or the limit has passed. */
  Optional<Pending> await(Duration limit) throws InterruptedException {
    try {
      anyGreeting().get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      return Optional.empty();
    }
    return take();
  }

  private synchronized CompletableFuture<Object> anyGreeting() {
    return CompletableFuture.anyOf(
        waiting.stream()
            .map(pending -> pending.handshake().greeting())
            .toArray(CompletableFuture<?>[]::new));
  }

  synchronized void close() {
    List.copyOf(waiting).forEach(this::drop);
  }
}
