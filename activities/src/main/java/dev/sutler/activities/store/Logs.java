package dev.sutler.activities.store;

import java.util.List;

/** What runs have told their users. */
public final class Logs {

  private final Sql sql;

  Logs(Sql sql) {
    this.sql = sql;
  }

  /** An entry, and the position from which to read those after it. */
  public record Line(long position, LogEntry entry) {}

  public void add(String runId, LogEntry entry) {
    sql.update(
        "INSERT INTO logs (run_id, printed, body) VALUES (?, ?, ?)",
        runId,
        entry.kind() == LogEntry.Kind.OUTPUT ? 1 : 0,
        sql.seal(entry));
  }

  /** Up to {@code most} entries after the position, which is 0 for the beginning. */
  public List<Line> after(String runId, long position, int most) {
    return after(runId, position, most, "");
  }

  /** Like {@link #after(String, long, int)}, without what steps printed. */
  public List<Line> progressAfter(String runId, long position, int most) {
    return after(runId, position, most, " AND printed = 0");
  }

  private List<Line> after(String runId, long position, int most, String condition) {
    return sql.list(
        "SELECT position, body FROM logs WHERE run_id = ? AND position > ?"
            + condition
            + " ORDER BY position LIMIT ?",
        row -> new Line(row.getLong(1), sql.open(row.getBytes(2), LogEntry.class)),
        runId,
        position,
        most);
  }

  /** Whether the run's log has outlived the retention, and is gone in part or in whole. */
  public boolean isPruned(String runId) {
    return sql.first("SELECT 1 FROM runs WHERE id = ? AND pruning > 0", row -> true, runId)
        .isPresent();
  }

  /** Removes up to {@code most} of the run's entries, and says how many. */
  int prune(String runId, int most) {
    return sql.update(
        "DELETE FROM logs WHERE position IN (SELECT position FROM logs WHERE run_id = ? ORDER BY position LIMIT ?)",
        runId,
        most);
  }
}
