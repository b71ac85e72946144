package dev.sutler.activities.store;

import java.time.Instant;
import java.util.Optional;

/** The large things that belong to a run, and that its workflow's history only refers to. */
public final class Documents {

  /** What the command line handed over. It holds the user's environment, and goes with the run. */
  public static final Name<Upload> UPLOAD = new Name<>("upload", Upload.class);

  public static final Name<SavedPlan> PLAN = new Name<>("plan", SavedPlan.class);

  private final Sql sql;

  Documents(Sql sql) {
    this.sql = sql;
  }

  /** A kind of document, of which a run has at most one. */
  public record Name<T>(String name, Class<T> type) {}

  public <T> void put(String runId, Name<T> name, T document) {
    sql.update(
        """
        INSERT INTO run_documents VALUES (?, ?, ?, ?)
        ON CONFLICT (run_id, name) DO UPDATE SET body = excluded.body""",
        runId,
        name.name(),
        Instant.now(),
        sql.seal(document));
  }

  public <T> Optional<T> find(String runId, Name<T> name) {
    return sql.first(
        "SELECT body FROM run_documents WHERE run_id = ? AND name = ?",
        sql.sealed(name.type()),
        runId,
        name.name());
  }

  public void remove(String runId, Name<?> name) {
    sql.update("DELETE FROM run_documents WHERE run_id = ? AND name = ?", runId, name.name());
  }
}
