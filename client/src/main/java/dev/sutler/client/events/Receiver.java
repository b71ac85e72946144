package dev.sutler.client.events;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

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

  /**
   * Like {@link #receive(Batch)}, for a receiver that looks ahead when it cannot get on.
   *
   * @param later some of the events that wait behind the batch. Each still comes in a batch too.
   */
  default void receive(Batch batch, Supplier<Stream<Batch.Delivery>> later) throws Exception {
    receive(batch);
  }

  /**
   * Whether it set this record aside in Kafka, asked once after its batch. If Kafka loses its data,
   * the receiver is given that event again.
   */
  default boolean takeSetAside(Batch.Raw record) {
    return false;
  }

  /** The most records in one batch, and so the most that a crash delivers a second time. */
  default int largestBatch() {
    return 1;
  }

  /**
   * How long to wait for further records once the next batch has its first. Unless it is zero, the
   * wait goes on until none has come for half a second, for up to eight seconds more.
   */
  default Duration gathering() {
    return Duration.ZERO;
  }

  /**
   * The {@link Batch#nextOffsets} that this receiver has stored, which then count instead of the
   * group's; a partition that has none is read from its beginning, and so is one of which Kafka has
   * forgotten the group's offset. Such a receiver also stores ids, to know the repeat of an event
   * that came before a restart.
   */
  default Optional<Map<Integer, Long>> storedOffsets() throws Exception {
    return Optional.empty();
  }

  /**
   * Like {@link #storedOffsets()}, for a receiver that stores the topic's id with them. After Kafka
   * has lost its data the topic has a new id, and offsets that were stored under another are void.
   */
  default Optional<Map<Integer, Long>> storedOffsets(String topicId) throws Exception {
    return storedOffsets();
  }
}
