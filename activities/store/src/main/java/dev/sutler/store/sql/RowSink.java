package dev.sutler.store.sql;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes tables one after the other. A value is null, a String, a Long or sealed bytes. */
public interface RowSink {

  void begin(String table, List<TableShape.Column> columns) throws IOException;

  void add(List<@Nullable Object> row) throws IOException;

  /** The table has no more rows. */
  void end() throws IOException;
}
