package dev.sutler.activities.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves a store to the first key of its key file, while workers run. A new key is on the disk
 * before anything is sealed with it and no key is ever removed, so a rotation may be cut short at
 * any point.
 */
public final class KeyRotation {

  private final Store store;

  private KeyRotation(Store store) {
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
  public static Result run(Store store) {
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
    for (TableShape table : store.read(tables -> TableShape.all(tables.sql(), store.dialect()))) {
      for (TableShape.Column column : table.sealed()) {
        resealed += reseal(table, column, turn.to());
      }
    }
    return new Result(
        turn.to().name(), resealed > 0 || turn.from().id() != turn.to().id(), resealed);
  }

  private long reseal(TableShape table, TableShape.Column column, StoreKey key) {
    // The header has the nonce, so a value that a worker has replaced meanwhile is left alone.
    String update =
        "UPDATE %s SET %s = ? WHERE (%s) = (%s) AND SUBSTR(%s, 1, %d) = ?"
            .formatted(
                table.name(),
                column.name(),
                TableShape.names(table.key()),
                TableShape.placeholders(table.key()),
                column.name(),
                StoreKey.HEADER_BYTES);
    String what = "A value in the store's table " + table.name();
    TableScan scan = new TableScan(table, List.of(column));
    long count = 0;
    while (true) {
      List<List<@Nullable Object>> page = store.read(tables -> scan.next(tables.sql()));
      if (page.isEmpty()) {
        return count;
      }
      List<List<@Nullable Object>> changes = new ArrayList<>();
      for (List<@Nullable Object> row : page) {
        int last = row.size() - 1;
        if (row.get(last) instanceof byte[] old && StoreKey.idIn(what, old) != key.id()) {
          List<@Nullable Object> change = new ArrayList<>();
          change.add(key.seal(store.keys().open(what, old)));
          change.addAll(row.subList(0, last));
          change.add(Arrays.copyOf(old, StoreKey.HEADER_BYTES));
          changes.add(change);
        }
      }
      count += changes.isEmpty() ? 0 : commit(update, changes, key);
    }
  }

  /** Alone, since locking the rows of many stacks could deadlock with a run. */
  private int commit(String update, List<List<@Nullable Object>> changes, StoreKey key) {
    return store.writeAlone(
        tables -> {
          if (tables.sql().sealingKey().id() != key.id()) {
            throw new StoreException(
                "Another rotation, or a restore, has changed the store's key meanwhile. Let that one finish.",
                null);
          }
          tables.sql().updateAll(update, changes);
          return changes.size();
        });
  }
}
