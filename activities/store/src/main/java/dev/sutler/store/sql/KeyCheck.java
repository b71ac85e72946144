package dev.sutler.store.sql;

import java.util.Optional;

/**
 * The one row that says which key seals. Every transaction that seals asks it, so no process goes
 * on with a key that the store has left, whatever its own key file says.
 */
public final class KeyCheck {

  private KeyCheck() {}

  /** A value that the store's key has sealed. Empty until the store has a key. */
  public static Optional<byte[]> find(Sql sql) {
    return sql.first("SELECT body FROM key_checks", row -> row.getBytes(1));
  }

  public static void setIfAbsent(Sql sql, StoreKey key) {
    sql.update(
        "INSERT INTO key_checks VALUES (1, ?) ON CONFLICT DO NOTHING",
        key.seal(SealedColumn.KEY_CHECK.at(), new byte[0]));
  }

  /** For a transaction that has the store to itself, and has sealed nothing yet. */
  public static void set(Sql sql, StoreKey key) {
    sql.update("DELETE FROM key_checks");
    setIfAbsent(sql, key);
  }
}
