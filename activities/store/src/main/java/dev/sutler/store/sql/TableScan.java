package dev.sutler.store.sql;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through a table in the order of its key, a page of bounded size at a time. */
public final class TableScan {

  public static final int PAGE_ROWS = 500;
  public static final int PAGE_BYTES = 4 << 20;

  private final TableShape table;
  private final List<TableShape.Column> columns;
  private List<@Nullable Object> after = List.of();

  /** Each row is to hold the key's values, and then those of the columns. */
  TableScan(TableShape table, List<TableShape.Column> columns) {
    this.table = table;
    this.columns = Stream.concat(table.key().stream(), columns.stream()).toList();
  }

  /** The columns whose values each row holds. */
  List<TableShape.Column> columns() {
    return columns;
  }

  /** The next rows, or none at the end. A row that is larger than a page comes alone. */
  List<List<@Nullable Object>> next(Sql sql) {
    String key = TableShape.names(table.key());
    String where =
        after.isEmpty()
            ? ""
            : "WHERE (%s) > (%s)".formatted(key, TableShape.placeholders(table.key()));
    String rest = " FROM %s %s ORDER BY %s LIMIT ".formatted(table.name(), where, key);
    String size =
        table.sealed().stream()
            .map(column -> " + COALESCE(LENGTH(" + column.name() + "), 0)")
            .collect(Collectors.joining());
    int count = 0;
    long room = PAGE_BYTES;
    for (long bytes :
        sql.list("SELECT 0" + size + rest + PAGE_ROWS, row -> row.getLong(1), after.toArray())) {
      room -= bytes;
      if (room >= 0 || count == 0) {
        count++;
      }
    }
    List<List<@Nullable Object>> rows =
        sql.list("SELECT " + TableShape.names(columns) + rest + count, this::read, after.toArray());
    if (count > 0) {
      after = new ArrayList<>(rows.get(rows.size() - 1).subList(0, table.key().size()));
    }
    return rows;
  }

  /** Hands over the whole table, without the counter, whose order it keeps. */
  public static void copy(Sql sql, TableShape table, RowSink sink) throws IOException {
    List<TableShape.Column> columns =
        table.columns().stream().filter(column -> !column.isCounter()).toList();
    sink.begin(table.name(), columns);
    TableScan scan = new TableScan(table, columns);
    for (var page = scan.next(sql); !page.isEmpty(); page = scan.next(sql)) {
      for (List<@Nullable Object> row : page) {
        sink.add(row.subList(table.key().size(), row.size()));
      }
    }
    sink.end();
  }

  private List<@Nullable Object> read(ResultSet row) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    for (TableShape.Column column : columns) {
      values.add(column.read(row));
    }
    return values;
  }
}
