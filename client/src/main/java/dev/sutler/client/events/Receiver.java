package dev.sutler.client.events;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What an {@link EventHandler} is too simple for: taking many events at once, seeing unreadable
 * records, or keeping offsets in the transaction that keeps the events.
 */
public interface Receiver {

  /**
   * May take as long as it needs. If it throws, it is given the same batch again after a {@link
   * Backoff}. It is interrupted when the subscription closes or its partitions move.
   */
  void receive(Batch batch) throws Exception;

  /** The most records in one batch, and so the most that a crash delivers a second time. */
  default int largestBatch() {
    return 1;
  }

  /** How long to wait for further records once the next batch has its first. */
  default Duration gathering() {
    return Duration.ZERO;
  }

  /**
   * The {@link Batch#nextOffsets} that this receiver has stored, which then count instead of the
   * group's; a partition that has none is read from its beginning. Such a receiver also stores ids,
   * to know the repeat of an event that came before a restart.
   */
  default Optional<Map<Integer, Long>> storedOffsets() throws Exception {
    return Optional.empty();
  }
}
