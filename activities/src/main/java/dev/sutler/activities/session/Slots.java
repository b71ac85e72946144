package dev.sutler.activities.session;

import dev.sutler.activities.journal.NotNow;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * A run's {@code -parallelism}, across all its workflows. An instance keeps its slot from one step
 * to the next, and gives it up to wait.
 */
final class Slots {

  /**
   * Those who hold the slots need activity threads for their next steps, so those who wait must not
   * keep theirs for ever.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final int size;
  private final Permits free;
  private final Set<Integer> holders = ConcurrentHashMap.newKeySet();

  Slots(int size) {
    this.size = size;
    this.free = new Permits(size);
  }

  /**
   * Takes a slot for the operation, unless it has one.
   *
   * @throws NotNow if none came free in a while
   */
  void take(int operation) throws InterruptedException {
    if (holders.contains(operation)) {
      return;
    }
    if (!free.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
      throw new NotNow(
          "Waiting for one of the %d slots of -parallelism.".formatted(size), Duration.ofMillis(1));
    }
    if (!holders.add(operation)) {
      free.release();
    }
  }

  /** Takes a slot even if none is free, and the next to come free makes up for it. */
  void takeAtOnce(int operation) {
    if (holders.add(operation)) {
      free.overdraw();
    }
  }

  void release(int operation) {
    if (holders.remove(operation)) {
      free.release();
    }
  }

  private static final class Permits extends Semaphore {
    private static final long serialVersionUID = 1L;

    Permits(int size) {
      super(size, true);
    }

    void overdraw() {
      reducePermits(1);
    }
  }
}
