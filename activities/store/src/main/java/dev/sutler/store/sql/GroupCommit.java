package dev.sutler.store.sql;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writers of a SQLite store take turns, and has those that queue up share one commit,
 * since waiting for the disk is most of what a write costs. Each is still whole or not at all, and
 * returns only once it is durable.
 */
public final class GroupCommit {
  private static final int LARGEST_GROUP = 32;

  private final Supplier<Transaction> begin;

  /** SQLite would make the other writers poll. Queueing here is quicker and fair. */
  private final ReentrantLock turn = new ReentrantLock(true);

  private @Nullable Group open;

  private static final class Group {
    final Transaction transaction;
    final CompletableFuture<Optional<StoreException>> ended = new CompletableFuture<>();
    int size;
    @Nullable StoreException failure;

    Group(Transaction transaction) {
      this.transaction = transaction;
    }

    /** What a writer has seen of the others' changes counts only if those are committed. */
    void await() {
      Optional<StoreException> lost = ended.join();
      if (lost.isPresent()) {
        throw lost.get();
      }
    }
  }

  public GroupCommit(Supplier<Transaction> begin) {
    this.begin = begin;
  }

  public <T> T write(Function<Transaction, T> work) {
    Group group = takeTurn();
    T result;
    try {
      result = runIn(group, work);
    } catch (RuntimeException | Error e) {
      passOn(group);
      group.await();
      throw e;
    }
    passOn(group);
    group.await();
    return result;
  }

  private Group takeTurn() {
    turn.lock();
    try {
      if (open == null) {
        open = new Group(begin.get());
      }
      return open;
    } catch (RuntimeException | Error e) {
      turn.unlock();
      throw e;
    }
  }

  private static <T> T runIn(Group group, Function<Transaction, T> work) {
    Transaction transaction = group.transaction;
    group.size++;
    try {
      transaction.execute("SAVEPOINT writer");
      T result = work.apply(transaction);
      transaction.execute("RELEASE writer");
      return result;
    } catch (RuntimeException | Error e) {
      try {
        transaction.execute("ROLLBACK TO writer");
        transaction.execute("RELEASE writer");
      } catch (StoreException gone) {
        // A full or failing disk makes SQLite roll back the whole transaction.
        group.failure =
            e instanceof StoreException.Unavailable outage
                ? outage
                : new StoreException.Unavailable(gone);
      }
      throw e;
    }
  }

  /** The last writer of a group commits for all. */
  private void passOn(Group group) {
    try {
      if (group.failure != null || group.size >= LARGEST_GROUP || !turn.hasQueuedThreads()) {
        open = null;
        end(group);
      }
    } finally {
      turn.unlock();
    }
  }

  private static void end(Group group) {
    try (Transaction transaction = group.transaction) {
      if (group.failure == null) {
        transaction.commit();
      }
    } catch (StoreException e) {
      group.failure = e;
    } catch (RuntimeException | Error e) {
      group.failure = new StoreException.Unavailable(e);
    }
    group.ended.complete(Optional.ofNullable(group.failure));
  }
}
