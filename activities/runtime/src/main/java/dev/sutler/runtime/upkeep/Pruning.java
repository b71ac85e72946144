package dev.sutler.runtime.upkeep;

import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.WorkspaceKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Removes what has outlived the retention. Each batch is a short transaction of its own, so runs
 * are not held up, and whoever comes next goes on from wherever a crash left it.
 */
public final class Pruning {
  public static final int ROWS = 500;

  /** A chunk is far larger than any other row. */
  private static final int CHUNKS = 16;

  private static final String LEASE = "pruning";
  private static final Duration TERM = Duration.ofMinutes(1);

  private final Store store;
  private final String holder;
  private final Instant before;

  /** For what ended, was replaced, was delivered or was abandoned before the time. */
  public Pruning(Store store, String holder, Instant before) {
    this.store = store;
    this.holder = holder;
    this.before = before;
  }

  private record Expired(String runId, WorkspaceId workspaceId) {}

  /** Returns when nothing is left, when another worker is at it, or on an interrupt. */
  public void run() {
    inBatches(this::pruneRun);
    inBatches(this::pruneAbandonedUpload);
    inBatches(tables -> tables.history().prune(before, ROWS));
    inBatches(tables -> tables.outbox().prune(before, ROWS) == ROWS);
    store.write(tables -> tables.leases().release(LEASE, holder));
  }

  /** Repeats the batch for as long as it says that there may be more. */
  private void inBatches(Predicate<Tables> batch) {
    boolean more = true;
    while (more && !Thread.currentThread().isInterrupted()) {
      more = store.write(tables -> tables.leases().hold(LEASE, holder, TERM) && batch.test(tables));
    }
  }

  private boolean pruneRun(Tables tables) {
    Optional<Expired> oldest =
        tables
            .sql()
            .first(
                "SELECT id, stack FROM runs WHERE pruning < 2 AND ended_at < ? ORDER BY ended_at LIMIT 1",
                row -> new Expired(row.getString(1), WorkspaceKey.parse(row.getString(2))),
                before);
    oldest.ifPresent(run -> prune(tables, run));
    return oldest.isPresent();
  }

  private static void prune(Tables tables, Expired run) {
    Documents documents = tables.documents();
    documents.remove(run.runId(), Documents.PLAN);
    documents.remove(run.runId(), Documents.UPLOAD);
    // The apply that replaces the last applied folder removes it.
    boolean needed = tables.states().usesUploadOf(run.workspaceId(), run.runId());
    boolean done =
        tables.logs().prune(run.runId(), ROWS) < ROWS
            && (needed || documents.pruneChunks(run.runId(), CHUNKS) < CHUNKS);
    tables.sql().update("UPDATE runs SET pruning = ? WHERE id = ?", done ? 2 : 1, run.runId());
  }

  /** The upload goes before its folder, so a run that does come after all is refused. */
  private boolean pruneAbandonedUpload(Tables tables) {
    Documents documents = tables.documents();
    Optional<String> runId = documents.abandoned(before);
    if (runId.isPresent()) {
      documents.remove(runId.get(), Documents.UPLOAD);
      if (documents.pruneChunks(runId.get(), CHUNKS) < CHUNKS) {
        documents.removePermits(runId.get());
      }
    }
    return runId.isPresent();
  }
}
