package dev.sutler.server.health;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A check of a server that may hang. One runs at a time, so an outage piles nothing up. */
final class HealthProbe<T> {
  static final int TIMEOUT_SECONDS = 3;

  private static final Logger LOG = LoggerFactory.getLogger(HealthProbe.class);

  private final String name;
  private final Callable<T> check;
  private CompletableFuture<Optional<T>> answer =
      CompletableFuture.completedFuture(Optional.empty());

  HealthProbe(String name, Callable<T> check) {
    this.name = name;
    this.check = check;
  }

  /** Completes with nothing if the check fails, or takes too long. */
  synchronized CompletableFuture<Optional<T>> run() {
    if (answer.isDone()) {
      answer = CompletableFuture.supplyAsync(this::call, this::inBackground);
    }
    return answer.copy().completeOnTimeout(Optional.empty(), TIMEOUT_SECONDS, TimeUnit.SECONDS);
  }

  private Optional<T> call() {
    try {
      return Optional.of(check.call());
    } catch (Exception e) {
      LOG.debug("No answer for {}", name, e);
      return Optional.empty();
    }
  }

  private void inBackground(Runnable work) {
    Thread thread = new Thread(work, "probe-" + name);
    thread.setDaemon(true);
    thread.start();
  }
}
