package dev.sutler.store.backup;

import dev.sutler.store.Database;
import dev.sutler.store.sql.ColumnResealing;
import dev.sutler.store.sql.KeyCheck;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves a store to the first key of its key file, while workers run. A new key is on the disk
 * before anything is sealed with it and no key is ever removed, so a rotation may be cut short at
 * any point.
 */
public final class KeyRotation {

  private final Database store;

  private KeyRotation(Database store) {
    this.store = store;
  }

  /**
   * What a rotation did.
   *
   * @param key the id of the key that now seals all of the store
   * @param changed false if the store was under that key already
   * @param resealed how many values it encrypted anew
   */
  public record Result(String key, boolean changed, long resealed) {}

  /**
   * Takes the file's first key, or finishes an earlier move to it. With neither to do, it adds a
   * new key to the file and takes that, unless the store is shared: other workers would lack that
   * key.
   */
  public static Result run(Database store) {
    KeyRotation rotation = new KeyRotation(store);
    Result pending = rotation.moveTo(store.keys()::first);
    return pending.changed() || store.isShared()
        ? pending
        : rotation.moveTo(store.keys()::addFirst);
  }

  private Result moveTo(Supplier<StoreKey> choice) {
    record Turn(StoreKey from, StoreKey to) {}
    // The lock also keeps two rotations from rewriting the key file at once.
    Turn turn =
        store.writeAlone(
            tables -> {
              Turn made = new Turn(tables.sql().sealingKey(), choice.get());
              KeyCheck.set(tables.sql(), made.to());
              return made;
            });
    long resealed = 0;
    for (ColumnResealing column :
        store.read(tables -> ColumnResealing.all(tables.sql(), store.dialect()))) {
      resealed += reseal(column, turn.to());
    }
    return new Result(
        turn.to().name(), resealed > 0 || turn.from().id() != turn.to().id(), resealed);
  }

  private long reseal(ColumnResealing column, StoreKey key) {
    long count = 0;
    while (true) {
      List<List<@Nullable Object>> page = store.read(tables -> column.next(tables.sql()));
      if (page.isEmpty()) {
        return count;
      }
      List<List<@Nullable Object>> changes =
          column.changes(
              page,
              (cell, old) ->
                  StoreKey.idIn(cell.describe(), old) == key.id()
                      ? Optional.empty()
                      : Optional.of(key.seal(cell, store.keys().open(cell, old))));
      count += changes.isEmpty() ? 0 : commit(column, changes, key);
    }
  }

  /** Alone, since locking the rows of many stacks could deadlock with a run. */
  private int commit(ColumnResealing column, List<List<@Nullable Object>> changes, StoreKey key) {
    return store.writeAlone(
        tables -> {
          if (tables.sql().sealingKey().id() != key.id()) {
            throw new StoreException(
                "Another rotation, or a restore, has changed the store's key meanwhile. Let that one finish.",
                null);
          }
          column.write(tables.sql(), changes);
          return changes.size();
        });
  }
}
