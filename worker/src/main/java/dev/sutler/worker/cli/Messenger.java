package dev.sutler.worker.cli;

import io.grpc.Status;
import io.temporal.client.WorkflowUpdateTimeoutOrCancelledException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Does what blocks in the background, so that the command goes on printing and hears Ctrl-C. */
final class Messenger implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(250);
  private static final Set<Status.Code> PASSING =
      Set.of(
          Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.RESOURCE_EXHAUSTED);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            // A read of the user's input cannot be interrupted, and must not keep the JVM alive.
            Thread thread = new Thread(work, "sutler-messenger");
            thread.setDaemon(true);
            return thread;
          });

  <T> CompletableFuture<T> await(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, threads);
  }

  /** Makes a call that is safe to repeat, for as long as Temporal or the worker is away. */
  <T> CompletableFuture<T> ask(Supplier<T> call) {
    return await(() -> insist(call));
  }

  /** Like {@link #ask}, for a call whose answer does not matter. */
  CompletableFuture<Void> deliver(Supplier<?> call) {
    return ask(call).thenRun(() -> {});
  }

  /** Throws what the request failed with, if it has. */
  static void throwIfFailed(CompletableFuture<?> request) {
    try {
      request.getNow(null);
    } catch (CompletionException e) {
      Status status = Status.fromThrowable(e);
      if (status.getCode() != Status.Code.UNKNOWN) {
        throw new CommandException(
            "Temporal refused the request (%s): %s"
                .formatted(status.getCode(), status.getDescription()),
            e);
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private static <T> T insist(Supplier<T> call) {
    while (true) {
      try {
        return call.get();
      } catch (RuntimeException e) {
        if (!PASSING.contains(Status.fromThrowable(e).getCode())
            && !(e instanceof WorkflowUpdateTimeoutOrCancelledException)) {
          throw e;
        }
        Pause.of(PAUSE);
      }
    }
  }
}
