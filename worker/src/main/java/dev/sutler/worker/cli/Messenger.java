package dev.sutler.worker.cli;

import io.grpc.Status;
import io.temporal.client.WorkflowUpdateTimeoutOrCancelledException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
  CompletableFuture<Void> deliver(Runnable call) {
    return CompletableFuture.runAsync(() -> insist(call), threads);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private static void insist(Runnable call) {
    while (true) {
      try {
        call.run();
        return;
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
