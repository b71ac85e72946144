package dev.sutler.server.local;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something in another process, which has no way to announce it. */
final class Polling {
  private static final long INTERVAL_MILLIS = 25;

  private Polling() {}

  /** Returns whether the condition came true within the limit. */
  static boolean until(Duration limit, BooleanSupplier condition) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      try {
        Thread.sleep(INTERVAL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new LocalStackException("Interrupted while waiting for the local stack.", e);
      }
    }
    return true;
  }
}
