package dev.sutler.store.migration;

import dev.sutler.store.sql.ColumnResealing;
import dev.sutler.store.sql.KeyCheck;
import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.SealedCell;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.SqlDialect;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import java.util.Optional;

/**
 * Binds each value of a store from 0.1.0 to its {@link SealedCell}. This needs the key, so it is no
 * script. It is one transaction, which also binds the {@link KeyCheck}: after a crash the store is
 * as it was, and a store is never bound in part.
 */
public final class BindingMigration {

  private final Keyring keys;
  private final StoreKey key;

  private BindingMigration(Keyring keys, StoreKey key) {
    this.keys = keys;
    this.key = key;
  }

  /** For a transaction that has the store to itself. Does nothing to a store that is bound. */
  public static void run(Sql sql, SqlDialect dialect, Keyring keys) {
    byte[] check = KeyCheck.find(sql).orElseThrow();
    if (StoreKey.isBound(check)) {
      return;
    }
    StoreKey key = keys.keyOf("The store", check);
    key.open("The store", check);
    BindingMigration migration = new BindingMigration(keys, key);
    for (ColumnResealing column : ColumnResealing.all(sql, dialect)) {
      for (var page = column.next(sql); !page.isEmpty(); page = column.next(sql)) {
        column.write(sql, column.changes(page, migration::bind));
      }
    }
    KeyCheck.set(sql, key);
  }

  private Optional<byte[]> bind(SealedCell cell, byte[] old) {
    if (StoreKey.isBound(old)) {
      // Going on would bind whatever old values were put in with the old key check.
      throw new StoreException(
          "The store's table key_checks is older than its other tables, so somebody has changed the database. Restore a backup.",
          null);
    }
    try {
      return Optional.of(key.seal(cell, keys.open(cell.describe(), old)));
    } catch (StoreException.WrongKey e) {
      throw e;
    } catch (StoreException damaged) {
      // It stays as unreadable as it was, and keeps nobody from the rest of the store.
      return Optional.empty();
    }
  }
}
