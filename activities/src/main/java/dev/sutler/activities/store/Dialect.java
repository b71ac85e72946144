package dev.sutler.activities.store;

import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** The little in which databases differ. All other SQL is the same for each. */
enum Dialect {
  SQLITE(
      "BEGIN",
      // A transaction that began as a reader could not wait for its turn to write.
      "BEGIN IMMEDIATE",
      "BLOB",
      "INTEGER PRIMARY KEY AUTOINCREMENT",
      "SELECT name FROM sqlite_master WHERE name = ?");

  final String beginRead;
  final String beginWrite;
  final String findTable;
  private final String bytes;
  private final String counter;

  Dialect(String beginRead, String beginWrite, String bytes, String counter, String findTable) {
    this.beginRead = beginRead;
    this.beginWrite = beginWrite;
    this.bytes = bytes;
    this.counter = counter;
    this.findTable = findTable;
  }

  /** The column types that migrations leave open. */
  Map<String, String> placeholders() {
    return Map.of("bytes", bytes, "counter", counter);
  }

  /** Whether trying again cannot help, as with a damaged file or a broken constraint. */
  static boolean isPermanent(SQLException e) {
    return e instanceof SQLiteException
        && Stream.of(
                SQLiteErrorCode.SQLITE_ERROR,
                SQLiteErrorCode.SQLITE_CORRUPT,
                SQLiteErrorCode.SQLITE_NOTADB,
                SQLiteErrorCode.SQLITE_CONSTRAINT,
                SQLiteErrorCode.SQLITE_TOOBIG)
            .anyMatch(code -> code.code == e.getErrorCode());
  }
}
