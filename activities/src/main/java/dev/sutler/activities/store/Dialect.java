package dev.sutler.activities.store;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Map;
import java.util.regex.Pattern;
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
      "SELECT name FROM sqlite_master WHERE name = ?"),
  POSTGRES(
      "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
      // Each statement must see what was committed while the stack's row was waited for.
      "BEGIN ISOLATION LEVEL READ COMMITTED",
      "BYTEA",
      "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
      "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?");

  /** Bad data, a broken constraint, a refused login, no such database, a wrong statement. */
  private static final Pattern PERMANENT_STATES = Pattern.compile("(22|23|28|3D|42)...");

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
    if (!(e instanceof SQLiteException)) {
      return !(e instanceof SQLTransientException)
          && PERMANENT_STATES.matcher(String.valueOf(e.getSQLState())).matches();
    }
    return Stream.of(
            SQLiteErrorCode.SQLITE_ERROR,
            SQLiteErrorCode.SQLITE_CORRUPT,
            SQLiteErrorCode.SQLITE_NOTADB,
            SQLiteErrorCode.SQLITE_CONSTRAINT,
            SQLiteErrorCode.SQLITE_TOOBIG)
        .anyMatch(code -> code.code == e.getErrorCode());
  }
}
