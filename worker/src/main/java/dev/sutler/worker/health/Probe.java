package dev.sutler.worker.health;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A question to a server that may hang. One is open at a time, so an outage piles nothing up. */
final class Probe<T> {
  static final int PATIENCE_SECONDS = 3;

  private static final Logger LOG = LoggerFactory.getLogger(Probe.class);

  private final String name;
  private final Callable<T> question;
  private CompletableFuture<Optional<T>> answer =
      CompletableFuture.completedFuture(Optional.empty());

  Probe(String name, Callable<T> question) {
    this.name = name;
    this.question = question;
  }

  /** Completes with nothing if the question fails, or takes too long. */
  synchronized CompletableFuture<Optional<T>> ask() {
    if (answer.isDone()) {
      answer = CompletableFuture.supplyAsync(this::call, this::inBackground);
    }
    return answer.copy().completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  private Optional<T> call() {
    try {
      return Optional.of(question.call());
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
