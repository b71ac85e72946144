package dev.sutler.subscribers.http;

import dev.sutler.client.events.Batch;
import java.util.concurrent.ExecutionException;

/** Keeps what can never be delivered, so that it blocks nothing and is not lost. */
@FunctionalInterface
public interface SetAside {

  /** Returns once the record and its reason are stored for good. */
  void keep(Batch.Raw record, String reason) throws ExecutionException, InterruptedException;

  /** Keeps those of a batch's records that are no events. */
  default void keepUnreadable(Batch batch) throws ExecutionException, InterruptedException {
    for (Batch.Unreadable record : batch.unreadable()) {
      keep(record.raw(), record.reason());
    }
  }
}
