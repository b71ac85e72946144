package dev.sutler.store.sql;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** The little in which databases differ. All other SQL is the same for each. */
public enum SqlDialect {
  SQLITE(
      "BEGIN",
      // A transaction that began as a reader could not wait for its turn to write.
      "BEGIN IMMEDIATE",
      "BEGIN IMMEDIATE",
      "BLOB",
      "INTEGER PRIMARY KEY AUTOINCREMENT",
      "SELECT name FROM sqlite_master WHERE name = ?",
      "SELECT name, type, pk FROM pragma_table_info(?) ORDER BY cid"),
  POSTGRES(
      "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
      // Each statement must see what was committed while the stack's row was waited for.
      "BEGIN ISOLATION LEVEL READ COMMITTED; LOCK TABLE key_checks IN ROW SHARE MODE",
      // This lock conflicts with that of every writer, and with no reader.
      """
      BEGIN ISOLATION LEVEL READ COMMITTED; LOCK TABLE key_checks IN EXCLUSIVE MODE;
      SET LOCAL idle_in_transaction_session_timeout = '2min'""",
      "BYTEA",
      "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
      "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?",
      """
      SELECT attname, format_type(atttypid, NULL), COALESCE(array_position(conkey, attnum), 0)
      FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
      WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""");

  /** Bad data, a broken constraint, a refused login, no such database, a wrong statement. */
  private static final Pattern PERMANENT_STATES = Pattern.compile("(22|23|28|3D|42)...");

  public final String beginRead;
  public final String beginWrite;
  public final String beginAlone;
  public final String findTable;

  /** Gives each column's name, its type, and its place in the primary key or else 0. */
  final String findColumns;

  private final String bytes;
  private final String counter;

  SqlDialect(
      String beginRead,
      String beginWrite,
      String beginAlone,
      String bytes,
      String counter,
      String findTable,
      String findColumns) {
    this.beginRead = beginRead;
    this.beginWrite = beginWrite;
    this.bytes = bytes;
    this.counter = counter;
    this.findTable = findTable;
    this.beginAlone = beginAlone;
    this.findColumns = findColumns;
  }

  /** The column types that migrations leave open. */
  public Map<String, String> placeholders() {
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
