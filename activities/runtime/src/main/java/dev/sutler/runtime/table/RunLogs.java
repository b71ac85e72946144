package dev.sutler.runtime.table;

import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.LogLine;
import dev.sutler.runtime.document.RunRollouts;
import dev.sutler.store.sql.SealedCell;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import java.util.List;

/** What runs have told their users. */
public final class RunLogs {

  private final Sql sql;

  RunLogs(Sql sql) {
    this.sql = sql;
  }

  public void add(String runId, LogEntry entry) {
    sql.update(
        "INSERT INTO logs (run_id, printed, body) VALUES (?, ?, ?)",
        runId,
        entry.kind() == LogEntry.Kind.OUTPUT ? 1 : 0,
        sql.seal(SealedColumn.LOG_ENTRY.at(runId), entry));
    if (entry.rollout() != null) {
      Documents documents = new Documents(sql);
      RunRollouts before = documents.find(runId, Documents.ROLLOUTS).orElse(RunRollouts.NONE);
      documents.put(runId, Documents.ROLLOUTS, before.after(entry.rollout()));
    }
  }

  /** Up to {@code most} entries after the position, which is 0 for the beginning. */
  public List<LogLine> after(String runId, long position, int most) {
    return after(runId, position, most, "");
  }

  /** Like {@link #after(String, long, int)}, without what steps printed. */
  public List<LogLine> progressAfter(String runId, long position, int most) {
    return after(runId, position, most, " AND printed = 0");
  }

  private List<LogLine> after(String runId, long position, int most, String condition) {
    SealedCell cell = SealedColumn.LOG_ENTRY.at(runId);
    return sql.list(
        "SELECT position, body FROM logs WHERE run_id = ? AND position > ?"
            + condition
            + " ORDER BY position LIMIT ?",
        row -> new LogLine(row.getLong(1), sql.open(cell, row.getBytes(2), LogEntry.class)),
        runId,
        position,
        most);
  }

  /** Whether the run's log has outlived the retention, and is gone in part or in whole. */
  public boolean isPruned(String runId) {
    return sql.exists("SELECT 1 FROM runs WHERE id = ? AND pruning > 0", runId);
  }

  /** Removes up to {@code most} of the run's entries, and says how many. */
  public int prune(String runId, int most) {
    return sql.update(
        "DELETE FROM logs WHERE position IN (SELECT position FROM logs WHERE run_id = ? ORDER BY position LIMIT ?)",
        runId,
        most);
  }
}
