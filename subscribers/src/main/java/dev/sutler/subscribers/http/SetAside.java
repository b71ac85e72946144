package dev.sutler.subscribers.http;

import dev.sutler.client.events.Batch;
import java.util.concurrent.ExecutionException;

/** Keeps what can never be delivered, so that it blocks nothing and is not lost. */
@FunctionalInterface
public interface SetAside {

  /** Returns once the record and its reason are stored for good. */
  void keep(Batch.Raw record, String reason) throws ExecutionException, InterruptedException;
}
