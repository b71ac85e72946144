package dev.sutler.store.sql;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts rows into a database, in batches of bounded size. */
public final class BatchInserts implements RowSink {

  private final Sql sql;
  private final List<List<@Nullable Object>> batch = new ArrayList<>();
  private String statement = "";
  private long bytes;

  public BatchInserts(Sql sql) {
    this.sql = sql;
  }

  @Override
  public void begin(String table, List<TableShape.Column> columns) {
    statement =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(table, TableShape.names(columns), TableShape.placeholders(columns));
  }

  @Override
  public void add(List<@Nullable Object> row) {
    batch.add(row);
    for (Object value : row) {
      bytes += value instanceof byte[] sealed ? sealed.length : 0;
    }
    if (batch.size() >= TableScan.PAGE_ROWS || bytes >= TableScan.PAGE_BYTES) {
      flush();
    }
  }

  @Override
  public void end() {
    flush();
  }

  private void flush() {
    sql.updateAll(statement, batch);
    batch.clear();
    bytes = 0;
  }
}
