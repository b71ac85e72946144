package dev.sutler.cli.run;

import dev.sutler.cli.command.Pause;
import java.time.Duration;

/**
 * The pauses between questions to a worker's HTTP API. They grow with the time that has been
 * waited, so a short run's end is noticed at once, and a long run costs the worker little.
 */
final class PollPace {
  private static final long SHORTEST_MILLIS = 40;
  private static final long LONGEST_WHILE_BUSY_MILLIS = 250;
  private static final long LONGEST_MILLIS = 1000;

  /** A pause is at most this fraction of the wait so far. */
  private static final int PARTS = 20;

  private final long began = System.nanoTime();
  private long lastNews = began;

  void sawNews() {
    lastNews = System.nanoTime();
  }

  void pause() {
    long busy = Math.min(LONGEST_WHILE_BUSY_MILLIS, millisSince(began) / PARTS);
    long quiet = Math.min(LONGEST_MILLIS, millisSince(lastNews) / PARTS);
    Pause.of(Duration.ofMillis(Math.max(SHORTEST_MILLIS, Math.max(busy, quiet))));
  }

  private static long millisSince(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime).toMillis();
  }
}
