package dev.sutler.runtime.table;

import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The operations of open runs that have begun. */
public final class Operations {

  private final Sql sql;

  Operations(Sql sql) {
    this.sql = sql;
  }

  public Optional<OperationRecord> find(String runId, int number) {
    return sql.first(
        "SELECT body FROM operations WHERE run_id = ? AND number = ?",
        sql.shared(SealedColumn.OPERATION.at(runId, number), OperationRecord.class),
        runId,
        number);
  }

  public List<OperationRecord> of(String runId) {
    return sql.list(
        "SELECT number, body FROM operations WHERE run_id = ? ORDER BY number",
        row ->
            sql.open(
                SealedColumn.OPERATION.at(runId, row.getInt(1)),
                row.getBytes(2),
                OperationRecord.class),
        runId);
  }

  public List<OperationRecord> unfinished(String runId) {
    return of(runId).stream().filter(operation -> !operation.hasEnded()).toList();
  }

  /** The numbers of those that have succeeded. */
  public Set<Integer> succeeded(String runId) {
    return of(runId).stream()
        .filter(OperationRecord::hasSucceeded)
        .map(OperationRecord::number)
        .collect(Collectors.toSet());
  }

  public void save(String runId, OperationRecord operation) {
    sql.update(
        "INSERT INTO operations VALUES (?, ?, ?) ON CONFLICT (run_id, number) DO UPDATE SET body = excluded.body",
        runId,
        operation.number(),
        sql.sealShared(
            SealedColumn.OPERATION.at(runId, operation.number()),
            operation,
            OperationRecord.class));
  }
}
