package dev.sutler.store.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table as its database describes it, so that backups and rotations cover any column that a
 * migration adds.
 *
 * @param key the columns of its primary key
 */
public record TableShape(String name, List<Column> columns, List<Column> key) {

  /** The tables that hold the store's content, each after those that it refers to. */
  public static final List<String> CONTENT =
      List.of(
          "restores",
          "tokens",
          "stacks",
          "stack_values",
          "stack_backends",
          "stack_checkouts",
          "superseded_marks",
          "retired_states",
          "stack_files",
          "instances",
          "state_versions",
          "replaced_instances",
          "drift",
          "uploads",
          "standing_permits",
          "schedules",
          "expiries",
          "stack_reads",
          "followers",
          "output_authors",
          "signals",
          "signal_waits",
          "runs",
          "run_documents",
          "operations",
          "attempts",
          "logs",
          "outbox");

  public enum Kind {
    TEXT,
    NUMBER,
    SEALED
  }

  public record Column(String name, Kind kind) {

    /** A counter only orders the rows, so a copy keeps their order and numbers them anew. */
    boolean isCounter() {
      return name.equals("position");
    }

    @Nullable Object read(ResultSet row) throws SQLException {
      Object value =
          switch (kind) {
            case TEXT -> row.getString(name);
            case NUMBER -> Long.valueOf(row.getLong(name));
            case SEALED -> row.getBytes(name);
          };
      return row.wasNull() ? null : value;
    }
  }

  public static List<TableShape> all(Sql sql, SqlDialect dialect) {
    return CONTENT.stream().map(name -> of(name, sql, dialect)).toList();
  }

  public static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.joining(", "));
  }

  static String placeholders(List<Column> columns) {
    return String.join(", ", Collections.nCopies(columns.size(), "?"));
  }

  public List<Column> sealed() {
    return columns.stream().filter(column -> column.kind() == Kind.SEALED).toList();
  }

  private static TableShape of(String table, Sql sql, SqlDialect dialect) {
    SortedMap<Integer, Column> key = new TreeMap<>();
    List<Column> columns =
        sql.list(
            dialect.findColumns,
            row -> {
              Column column = new Column(row.getString(1), kindOf(row.getString(2)));
              if (row.getInt(3) > 0) {
                key.put(row.getInt(3), column);
              }
              return column;
            },
            table);
    return new TableShape(table, columns, List.copyOf(key.values()));
  }

  private static Kind kindOf(String type) {
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "text" -> Kind.TEXT;
      case "integer", "bigint" -> Kind.NUMBER;
      case "blob", "bytea" -> Kind.SEALED;
      default ->
          throw new StoreException(
              "The store has a column of the type " + type + ", which Sutler cannot copy.", null);
    };
  }
}
