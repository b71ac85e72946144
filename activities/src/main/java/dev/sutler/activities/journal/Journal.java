package dev.sutler.activities.journal;

import dev.sutler.activities.output.Masker;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.StoreException;
import dev.sutler.activities.store.Tables;
import dev.sutler.language.config.VariableValues;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A worker's pen for one run. Each write shows the fencing token that the worker got when it took
 * the run on, so a worker that has been replaced, or a run that has ended, can write no more.
 */
public final class Journal {

  private final Store store;
  private final Author author;
  private final long fence;
  private final Masker masker = new Masker();
  private volatile @Nullable Listener listener;
  private final List<Instance> doubtful = new CopyOnWriteArrayList<>();
  private volatile boolean lost;

  /** Hears of each change to state, once it is committed. */
  public interface Listener {
    void saved(Instance instance);

    void removed(Instance instance);
  }

  public Journal(Store store, Author author, long fence) {
    this.store = store;
    this.author = author;
    this.fence = fence;
  }

  public Author author() {
    return author;
  }

  /** What is hidden in all that this run says. */
  public Masker masker() {
    return masker;
  }

  /** From now on hides the secrets among the run's variables and in its stack's state. */
  public void hide(VariableValues variables, State state) {
    masker.learn(variables.values().values()).learnFrom(state.instances());
  }

  public void listen(Listener listener) {
    this.listener = listener;
  }

  /** Whether a write has been refused. */
  public boolean isLost() {
    return lost;
  }

  public <T> T read(Function<Tables, T> work) {
    T result = store.read(work);
    settleDoubts();
    return result;
  }

  public void write(Consumer<Entry> work) {
    writeAndGet(
        entry -> {
          work.accept(entry);
          return entry;
        });
  }

  /** Commits what only this worker can know, even though the run is no longer its own. */
  public void writeUnfenced(Consumer<Entry> work) {
    store.write(
        author.stack(),
        tables -> {
          work.accept(new Entry(tables, author, masker));
          return tables;
        });
  }

  /**
   * Commits what the work does.
   *
   * @throws NotNow if the run is no longer this worker's
   */
  public <T> T writeAndGet(Function<Entry, T> work) {
    record Written<T>(Entry entry, T result) {}
    List<Instance> touched = new ArrayList<>();
    Written<T> written;
    try {
      written =
          store.write(
              author.stack(),
              tables -> {
                if (!tables.runs().isHeld(author.runId(), fence)) {
                  lost = true;
                  throw new NotNow("The run has ended, or another worker has taken it over.");
                }
                Entry entry = new Entry(tables, author, masker);
                T result = work.apply(entry);
                touched.addAll(entry.saved());
                touched.addAll(entry.removed());
                return new Written<>(entry, result);
              });
    } catch (StoreException.Unavailable e) {
      doubtful.addAll(touched);
      throw e;
    }
    Listener told = listener;
    if (told != null) {
      written.entry().saved().forEach(told::saved);
      written.entry().removed().forEach(told::removed);
    }
    return written.result();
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
      for (Instance instance : List.copyOf(doubtful)) {
        store
            .read(tables -> tables.stacks().instance(author.stack(), instance.id()))
            .ifPresentOrElse(told::saved, () -> told.removed(instance));
        doubtful.remove(instance);
      }
    }
  }
}
