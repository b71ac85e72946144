package dev.sutler.runtime.table;

import static org.awaitility.Awaitility.await;

import dev.sutler.base.masking.Masker;
import dev.sutler.runtime.transaction.ChangeAuthor;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.WorkspaceId;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Keeps writing to the stack "web". Its nth transaction saves the instance "n", with one event. */
final class BusyWorker implements AutoCloseable {

  private final AtomicInteger written = new AtomicInteger();
  private final CompletableFuture<Void> writing;
  private volatile boolean stopped;

  BusyWorker(Store store) {
    writing =
        CompletableFuture.runAsync(
            () -> {
              while (!stopped) {
                write(store, written.get() + 1);
                written.incrementAndGet();
                // SQLite's other writers only poll, and need a gap to find.
                LockSupport.parkNanos(1_000_000);
              }
            },
            work -> new Thread(work).start());
  }

  static void write(Store store, int number) {
    store.write(
        WorkspaceId.defaultOf("web"),
        tables -> {
          StackTransaction transaction =
              new StackTransaction(
                  tables,
                  new ChangeAuthor(WorkspaceId.defaultOf("web"), "run", null, null, null),
                  new Masker());
          transaction.save(StoreContract.instance("" + number));
          transaction.announce(EventType.RESOURCE_UPDATED, StoreContract.instance("" + number));
          return number;
        });
  }

  void awaitMore() {
    int wanted = written.get() + 5;
    await().atMost(Duration.ofMinutes(1)).until(() -> writing.isDone() || written.get() >= wanted);
  }

  /** Returns how many transactions it made, or throws what one of them did. */
  int stop() {
    stopped = true;
    writing.join();
    return written.get();
  }

  @Override
  public void close() {
    stop();
  }
}
