package dev.sutler.store.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Goes through one sealed column a page at a time, to replace its values. */
public final class ColumnResealing {

  private final TableShape table;
  private final TableShape.Column column;
  private final SealedColumn sealed;
  private final TableScan scan;

  private ColumnResealing(TableShape table, TableShape.Column column) {
    this.table = table;
    this.column = column;
    this.sealed = SealedColumn.of(table.name(), column);
    List<TableShape.Column> wanted = new ArrayList<>(table.columns());
    wanted.removeIf(other -> !sealed.key().contains(other.name()));
    wanted.add(column);
    this.scan = new TableScan(table, wanted);
  }

  /** One for each sealed column of the store's content. */
  public static List<ColumnResealing> all(Sql sql, SqlDialect dialect) {
    return TableShape.all(sql, dialect).stream()
        .flatMap(table -> table.sealed().stream().map(column -> new ColumnResealing(table, column)))
        .toList();
  }

  /** The next rows, or none at the end. */
  public List<List<@Nullable Object>> next(Sql sql) {
    return scan.next(sql);
  }

  /** What {@link #write} takes, for those values of a page that get a replacement. */
  public List<List<@Nullable Object>> changes(
      List<List<@Nullable Object>> page,
      BiFunction<SealedCell, byte[], Optional<byte[]>> replacement) {
    List<List<@Nullable Object>> changes = new ArrayList<>();
    for (List<@Nullable Object> row : page) {
      if (row.get(row.size() - 1) instanceof byte[] old) {
        Optional<byte[]> value = replacement.apply(sealed.in(scan.columns(), row), old);
        if (value.isPresent()) {
          List<@Nullable Object> change = new ArrayList<>();
          change.add(value.get());
          change.addAll(row.subList(0, table.key().size()));
          change.add(Arrays.copyOf(old, StoreKey.HEADER_BYTES));
          changes.add(change);
        }
      }
    }
    return changes;
  }

  /** The header has the nonce, so a value that a worker has replaced meanwhile is left alone. */
  public void write(Sql sql, List<List<@Nullable Object>> changes) {
    sql.updateAll(
        "UPDATE %s SET %s = ? WHERE (%s) = (%s) AND SUBSTR(%s, 1, %d) = ?"
            .formatted(
                table.name(),
                column.name(),
                TableShape.names(table.key()),
                TableShape.placeholders(table.key()),
                column.name(),
                StoreKey.HEADER_BYTES),
        changes);
  }
}
