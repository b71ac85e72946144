package dev.sutler.runtime.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the events that the outbox still has, delivered or not. */
public record StoredEvents(Sql sql) {
  /** An event as Kafka gets it. */
  public record Row(long position, String stack, String json) {}

  /** Up to {@code most} after the position, which is 0 at first. With null, of every stack. */
  public List<Row> after(@Nullable String stack, long position, int most) {
    return sql.list(
        """
        SELECT position, stack, body FROM outbox
        WHERE position > ? AND ? IN ('', stack) ORDER BY position LIMIT ?""",
        row ->
            new Row(
                row.getLong(1),
                row.getString(2),
                new String(
                    sql.openBytes(SealedColumn.EVENT.at(row.getString(2)), row.getBytes(3)),
                    UTF_8)),
        position,
        stack == null ? "" : stack,
        most);
  }
}
