package dev.sutler.activities.store;

import java.util.List;
import java.util.Optional;

/** The operations of open runs that have begun. */
public final class Operations {

  private final Sql sql;

  Operations(Sql sql) {
    this.sql = sql;
  }

  public Optional<OperationRecord> find(String runId, int number) {
    return sql.first(
        "SELECT body FROM operations WHERE run_id = ? AND number = ?",
        sql.sealed(OperationRecord.class),
        runId,
        number);
  }

  public List<OperationRecord> of(String runId) {
    return sql.list(
        "SELECT body FROM operations WHERE run_id = ? ORDER BY number",
        sql.sealed(OperationRecord.class),
        runId);
  }

  public void save(String runId, OperationRecord operation) {
    sql.update(
        "INSERT INTO operations VALUES (?, ?, ?) ON CONFLICT (run_id, number) DO UPDATE SET body = excluded.body",
        runId,
        operation.number(),
        sql.seal(operation));
  }
}
