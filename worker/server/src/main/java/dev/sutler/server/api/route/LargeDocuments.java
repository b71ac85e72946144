package dev.sutler.server.api.route;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sutler.server.api.http.HttpRefusal;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;

/** Lets only a few requests work on a whole state or plan at once, as the heap is the runs' too. */
final class LargeDocuments {
  private static final int AT_ONCE = 2;
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Semaphore turns = new Semaphore(AT_ONCE, true);

  <T> T inTurn(Supplier<T> work) {
    if (!Uninterruptibles.tryAcquireUninterruptibly(turns, PATIENCE)) {
      throw new HttpRefusal(
          HttpStatus.SERVICE_UNAVAILABLE_503,
          "The worker is busy with other states and plans. Try again.");
    }
    try {
      return work.get();
    } finally {
      turns.release();
    }
  }
}
