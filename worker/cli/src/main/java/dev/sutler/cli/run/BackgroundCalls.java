package dev.sutler.cli.run;

import dev.sutler.cli.command.Pause;
import dev.sutler.runtime.service.ServiceException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Does what blocks in the background, so that the command goes on printing and hears Ctrl-C. */
final class BackgroundCalls implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(250);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            // A read of the user's input cannot be interrupted, and must not keep the JVM alive.
            Thread thread = new Thread(work, "sutler-background");
            thread.setDaemon(true);
            return thread;
          });

  <T> CompletableFuture<T> supply(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, threads);
  }

  /**
   * Makes a call that is safe to repeat, for as long as Temporal, the store or the worker is away.
   */
  CompletableFuture<Void> retrying(Runnable call) {
    return CompletableFuture.runAsync(() -> retry(call), threads);
  }

  /** Makes the call at once, and goes on {@link #retrying} only if there is an outage. */
  CompletableFuture<Void> nowOrRetrying(Runnable call) {
    try {
      call.run();
      return CompletableFuture.allOf();
    } catch (ServiceException e) {
      if (e.reason() != ServiceException.Reason.UNAVAILABLE) {
        throw e;
      }
      return retrying(call);
    }
  }

  /**
   * Like {@link #retrying}, and completes with false if the call is refused for how the run stands.
   * It fails if the caller is the one who is refused.
   */
  CompletableFuture<Boolean> unlessRefused(Runnable call) {
    return supply(
        () -> {
          try {
            retry(call);
            return true;
          } catch (ServiceException e) {
            if (!e.reason().isRefusal()
                || e.reason() == ServiceException.Reason.FORBIDDEN
                || e.reason() == ServiceException.Reason.UNAUTHENTICATED) {
              throw e;
            }
            return false;
          }
        });
  }

  /** Throws what the request failed with, if it has. */
  static void throwIfFailed(CompletableFuture<?> request) {
    try {
      request.getNow(null);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private static void retry(Runnable call) {
    while (true) {
      try {
        call.run();
        return;
      } catch (ServiceException e) {
        if (e.reason() != ServiceException.Reason.UNAVAILABLE) {
          throw e;
        }
        Pause.of(PAUSE);
      }
    }
  }
}
