package dev.sutler.client.events;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The waits between tries: half a second, doubling up to half a minute. For one thread. */
public final class Backoff {
  private static final long FIRST_MILLIS = 500;
  private static final long LONGEST_MILLIS = 30_000;

  private long millis = FIRST_MILLIS;

  /** The next wait, less up to a quarter, so that those who failed together do not try together. */
  public Duration next() {
    Duration wait = Duration.ofMillis(millis - ThreadLocalRandom.current().nextLong(millis / 4));
    millis = Math.min(2 * millis, LONGEST_MILLIS);
    return wait;
  }
}
