package dev.sutler.store.table;

import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** Events on their way to Kafka. Each is committed together with the change that it announces. */
public final class Outbox {

  private final Sql sql;
  private boolean grown;

  public Outbox(Sql sql) {
    this.sql = sql;
  }

  /** An encoded event that Kafka has not acknowledged. */
  public record Pending(long position, String stack, ByteBuffer event) {}

  /** Adds the event that is made from the stack's next sequence number. */
  public void add(String stack, Function<Long, Event> numbered) {
    long sequence =
        sql.first(
                "UPDATE stacks SET event_sequence = event_sequence + 1 WHERE name = ? RETURNING event_sequence",
                row -> row.getLong(1),
                stack)
            .orElseThrow();
    sql.update(
        "INSERT INTO outbox (stack, body) VALUES (?, ?)",
        stack,
        sql.sealBytes(SealedColumn.EVENT.at(stack), EventCodec.encode(numbered.apply(sequence))));
    grown = true;
  }

  /** The oldest undelivered events, which for each stack are in the order of their sequence. */
  public List<Pending> pending(int most) {
    return sql.list(
        "SELECT position, stack, body FROM outbox WHERE delivered_at IS NULL ORDER BY position LIMIT ?",
        row ->
            new Pending(
                row.getLong(1),
                row.getString(2),
                ByteBuffer.wrap(
                    sql.openBytes(SealedColumn.EVENT.at(row.getString(2)), row.getBytes(3)))),
        most);
  }

  /** How many events Kafka has not acknowledged. */
  public int undelivered() {
    return (int) sql.number("SELECT COUNT(*) FROM outbox WHERE delivered_at IS NULL");
  }

  /** How many of a stack's events Kafka has not acknowledged. */
  public int undelivered(String stack) {
    return (int)
        sql.number("SELECT COUNT(*) FROM outbox WHERE delivered_at IS NULL AND stack = ?", stack);
  }

  /** Removes up to {@code most} events that were delivered before the time, and says how many. */
  public int prune(Instant before, int most) {
    return sql.update(
        "DELETE FROM outbox WHERE position IN (SELECT position FROM outbox WHERE delivered_at < ? LIMIT ?)",
        before,
        most);
  }

  public boolean hasGrown() {
    return grown;
  }
}
