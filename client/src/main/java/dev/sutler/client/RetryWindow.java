package dev.sutler.client;

import dev.sutler.client.events.Backoff;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** The time in which one call may be tried again, and what its tries have shown. For one thread. */
final class RetryWindow {

  private static final Duration SHORTEST_TRY = Duration.ofSeconds(1);

  /** Three of the comments that keep a quiet log's connection alive. */
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(45);

  private final Duration length;
  private long start = System.nanoTime();
  private Backoff backoff = new Backoff();
  private boolean inDoubt;

  RetryWindow(Duration length) {
    this.length = length;
  }

  static void sleep(Duration time) {
    try {
      TimeUnit.NANOSECONDS.sleep(time.toNanos());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Keeps the thread's interrupt, and gives what to throw. */
  static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("The thread was interrupted while it waited for Sutler.");
  }

  static Duration shorter(Duration one, Duration other) {
    return one.compareTo(other) < 0 ? one : other;
  }

  /** How long the next try may wait for an answer. */
  Duration timeout() {
    Duration left = left();
    return left.compareTo(SHORTEST_TRY) < 0 ? SHORTEST_TRY : shorter(left, LONGEST_SILENCE);
  }

  /** How long a stream that may have nothing to tell can be silent before it counts as dropped. */
  static Duration longestSilence() {
    return LONGEST_SILENCE;
  }

  /** Starts afresh, as a long call has made progress. */
  void restart() {
    start = System.nanoTime();
    backoff = new Backoff();
  }

  /** Notes a try that failed, but may have taken effect. */
  void doubt() {
    inDoubt = true;
  }

  boolean isInDoubt() {
    return inDoubt;
  }

  /** Waits for the next try, at least as long as the server asked. False if no time is left. */
  boolean pause(Duration asked) {
    Duration left = left();
    if (left.compareTo(asked) <= 0) {
      return false;
    }
    Duration own = shorter(backoff.next(), left);
    sleep(own.compareTo(asked) < 0 ? asked : own);
    return true;
  }

  private Duration left() {
    return length.minusNanos(System.nanoTime() - start);
  }
}
