package dev.sutler.runtime.table;

import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.document.OutputCursor;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.workflows.api.AttemptRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The attempts of open runs. */
public final class Attempts {

  private static final String ONE =
      " WHERE run_id = ? AND operation = ? AND step = ? AND attempt = ?";

  private final Sql sql;

  Attempts(Sql sql) {
    this.sql = sql;
  }

  /** An attempt of a known operation. */
  public record Numbered(int step, int attempt, AttemptRecord record) {}

  public Optional<AttemptRecord> find(AttemptRef ref) {
    return sql.first(
        "SELECT body FROM attempts" + ONE,
        sql.shared(SealedColumn.ATTEMPT.at(key(ref)), AttemptRecord.class),
        key(ref));
  }

  /** An operation's attempts, in the order in which they were made. */
  public List<AttemptRecord> of(String runId, int operation) {
    return numbered(runId, operation).stream().map(Numbered::record).toList();
  }

  /** The attempts of the run's operations that have not ended. */
  public List<AttemptRecord> ofUnfinished(String runId) {
    return new Operations(sql)
        .unfinished(runId).stream()
            .flatMap(operation -> of(runId, operation.number()).stream())
            .toList();
  }

  public List<Numbered> numbered(String runId, int operation) {
    return sql.list(
        "SELECT step, attempt, body FROM attempts WHERE run_id = ? AND operation = ? ORDER BY step, attempt",
        row ->
            new Numbered(
                row.getInt(1),
                row.getInt(2),
                sql.openShared(
                    SealedColumn.ATTEMPT.at(runId, operation, row.getInt(1), row.getInt(2)),
                    row.getBytes(3),
                    AttemptRecord.class)),
        runId,
        operation);
  }

  public void save(AttemptRef ref, AttemptRecord attempt) {
    sql.update(
        """
        INSERT INTO attempts (body, run_id, operation, step, attempt) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (run_id, operation, step, attempt) DO UPDATE SET body = excluded.body""",
        key(ref, sql.sealShared(SealedColumn.ATTEMPT.at(key(ref)), attempt, AttemptRecord.class)));
  }

  public OutputCursor output(AttemptRef ref) {
    return sql.first(
            "SELECT output FROM attempts" + ONE + " AND output IS NOT NULL",
            sql.sealed(SealedColumn.ATTEMPT_OUTPUT.at(key(ref)), OutputCursor.class),
            key(ref))
        .orElse(OutputCursor.START);
  }

  public void saveOutput(AttemptRef ref, OutputCursor cursor) {
    sql.update(
        "UPDATE attempts SET output = ?" + ONE,
        key(ref, sql.seal(SealedColumn.ATTEMPT_OUTPUT.at(key(ref)), cursor)));
  }

  /** The given parameters, followed by the attempt's key. */
  private static Object[] key(AttemptRef ref, Object... before) {
    return Stream.concat(
            Stream.of(before),
            Stream.of(
                ref.operation().runId(), ref.operation().operation(), ref.step(), ref.attempt()))
        .toArray();
  }
}
