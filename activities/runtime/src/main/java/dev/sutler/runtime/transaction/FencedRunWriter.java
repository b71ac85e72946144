package dev.sutler.runtime.transaction;

import dev.sutler.base.failure.RetryableException;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.config.VariableValues;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Phase;
import dev.sutler.store.sql.StoreException;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.SecretValues;
import dev.sutler.terraform.state.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Commits the changes of one run. Each write shows the fencing token that the worker got when it
 * took the run on, so a worker that has been replaced, or a run that has ended, can write no more.
 */
public final class FencedRunWriter {

  private static final ThreadLocal<Boolean> HOLDS_LOCK = ThreadLocal.withInitial(() -> false);

  private final Store store;
  private final ChangeAuthor author;
  private final long fence;
  private final Masker masker = new Masker();
  private volatile @Nullable Listener listener;
  private final List<Instance> doubtful = new CopyOnWriteArrayList<>();
  private volatile boolean lost;

  /** How many writes have met an outage, and how many of those are known to be over. */
  private final AtomicLong brokenOff = new AtomicLong();

  private final AtomicLong knownOver = new AtomicLong();

  /** Hears of each change to state, once it is committed. */
  public interface Listener {
    void saved(Instance instance);

    void removed(Instance instance);
  }

  public FencedRunWriter(Store store, ChangeAuthor author, long fence) {
    this.store = store;
    this.author = author;
    this.fence = fence;
  }

  public ChangeAuthor author() {
    return author;
  }

  /** What is hidden in all that this run says. */
  public Masker masker() {
    return masker;
  }

  /** From now on hides the secrets among the run's variables and in its stack's state. */
  public void hide(VariableValues variables, State state) {
    masker
        .learn(SecretValues.in(variables.values().values()))
        .learn(SecretValues.heldBy(state.instances()));
  }

  public void listen(Listener listener) {
    this.listener = listener;
  }

  /** Whether a write has been refused. */
  public boolean isLost() {
    return lost;
  }

  /** Sees every write of this writer that will ever be committed, except those still under way. */
  public <T> T read(Function<Tables, T> work) {
    return seeingAll(() -> store.read(work));
  }

  /** Like {@link #read}, for work of one statement. */
  public <T> T lookUp(Function<Tables, T> work) {
    return seeingAll(() -> store.lookUp(work));
  }

  private <T> T seeingAll(Supplier<T> reading) {
    awaitLostCommits();
    T result = reading.get();
    settleDoubts();
    return result;
  }

  public Phase phase() {
    return lookUp(tables -> tables.runs().get(author.runId())).phase();
  }

  public State state() {
    return read(tables -> tables.states().state(author.workspaceId()));
  }

  public Optional<Instance> instance(String id) {
    return lookUp(tables -> tables.states().instance(author.workspaceId(), id));
  }

  /** Empty if the operation has not begun. */
  public Optional<OperationRecord> operation(int number) {
    return lookUp(tables -> tables.operations().find(author.runId(), number));
  }

  /** The time by the store's clock, which every worker agrees on. */
  public Instant now() {
    return store.database().now();
  }

  /**
   * A commit whose connection broke may still be on its way. This waits for the stack's lock, which
   * such a commit holds, so that what is read next has it or never will.
   */
  private void awaitLostCommits() {
    long count = brokenOff.get();
    if (knownOver.get() < count && !HOLDS_LOCK.get()) {
      store.write(author.workspaceId(), tables -> count);
      knownOver.accumulateAndGet(count, Math::max);
    }
  }

  public void write(Consumer<StackTransaction> work) {
    writeAndGet(
        transaction -> {
          work.accept(transaction);
          return transaction;
        });
  }

  public void warn(String text) {
    write(transaction -> transaction.log(LogEntry.Kind.WARNING, null, "Warning: " + text));
  }

  /** Commits what only this worker can know, even though the run is no longer its own. */
  public void writeUnfenced(Consumer<StackTransaction> work) {
    store.write(
        author.workspaceId(),
        tables ->
            underLock(
                () -> {
                  work.accept(new StackTransaction(tables, author, masker));
                  return tables;
                }));
  }

  /**
   * Commits what the work does.
   *
   * @throws RetryableException if the run is no longer this worker's
   */
  public <T> T writeAndGet(Function<StackTransaction, T> work) {
    record Written<T>(StackTransaction transaction, T result) {}
    List<Instance> touched = new ArrayList<>();
    Written<T> written;
    try {
      written =
          store.write(
              author.workspaceId(),
              tables -> {
                if (!tables.runs().isHeld(author.runId(), fence)) {
                  lost = true;
                  throw new RetryableException(
                      "The run has ended, or another worker has taken it over.");
                }
                StackTransaction transaction = new StackTransaction(tables, author, masker);
                T result = underLock(() -> work.apply(transaction));
                touched.addAll(transaction.saved());
                touched.addAll(transaction.removed());
                return new Written<>(transaction, result);
              });
    } catch (StoreException.Unavailable e) {
      brokenOff.incrementAndGet();
      doubtful.addAll(touched);
      throw e;
    }
    Listener told = listener;
    if (told != null) {
      written.transaction().saved().forEach(told::saved);
      written.transaction().removed().forEach(told::removed);
    }
    return written.result();
  }

  private static <T> T underLock(Supplier<T> work) {
    HOLDS_LOCK.set(true);
    try {
      return work.get();
    } finally {
      HOLDS_LOCK.remove();
    }
  }

  /**
   * A commit whose answer was lost may have happened, so the listener is told what the store has.
   */
  private void settleDoubts() {
    Listener told = listener;
    if (told == null || doubtful.isEmpty()) {
      return;
    }
    synchronized (doubtful) {
      List<Instance> asked = List.copyOf(doubtful);
      boolean over = knownOver.get() == brokenOff.get();
      for (Instance instance : asked) {
        store
            .read(tables -> tables.states().instance(author.workspaceId(), instance.id()))
            .ifPresentOrElse(told::saved, () -> told.removed(instance));
        if (over) {
          doubtful.remove(instance);
        }
      }
    }
  }
}
