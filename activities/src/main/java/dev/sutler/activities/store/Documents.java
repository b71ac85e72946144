package dev.sutler.activities.store;

import java.time.Instant;
import java.util.Optional;

/** The large things that belong to a run, and that its workflow's history only refers to. */
public final class Documents {

  /** What the command line handed over. It holds the user's environment, and goes with the run. */
  public static final Name<Upload> UPLOAD = new Name<>("upload", Upload.class);

  public static final Name<SavedPlan> PLAN = new Name<>("plan", SavedPlan.class);

  private static final String CHUNK = "folder ";
  private static final String SELECT =
      "SELECT body FROM run_documents WHERE run_id = ? AND name = ?";

  private final Sql sql;

  Documents(Sql sql) {
    this.sql = sql;
  }

  /** A kind of document, of which a run has at most one. */
  public record Name<T>(String name, Class<T> type) {}

  public <T> void put(String runId, Name<T> name, T document) {
    put(runId, name.name(), sql.seal(document));
  }

  private void put(String runId, String name, byte[] sealed) {
    sql.update(
        """
        INSERT INTO run_documents VALUES (?, ?, ?, ?)
        ON CONFLICT (run_id, name) DO UPDATE SET body = excluded.body""",
        runId,
        name,
        Instant.now(),
        sealed);
  }

  public <T> Optional<T> find(String runId, Name<T> name) {
    return sql.first(SELECT, sql.sealed(name.type()), runId, name.name());
  }

  /** Stores one piece of the folder that was uploaded for the run. */
  public void putChunk(String runId, int number, byte[] bytes) {
    put(runId, CHUNK + number, sql.sealBytes(bytes));
  }

  public Optional<byte[]> chunk(String runId, int number) {
    return sql.first(SELECT, row -> sql.openBytes(row.getBytes(1)), runId, CHUNK + number);
  }

  public void removeChunks(String runId) {
    sql.update("DELETE FROM run_documents WHERE run_id = ? AND name LIKE ?", runId, CHUNK + "%");
  }

  public void remove(String runId, Name<?> name) {
    sql.update("DELETE FROM run_documents WHERE run_id = ? AND name = ?", runId, name.name());
  }

  /** Removes up to {@code most} chunks of the run's folder, and says how many. */
  int pruneChunks(String runId, int most) {
    return sql.update(
        """
        DELETE FROM run_documents WHERE run_id = ? AND name IN
          (SELECT name FROM run_documents WHERE run_id = ? AND name LIKE ? LIMIT ?)""",
        runId,
        runId,
        CHUNK + "%",
        most);
  }

  /** The id of an upload that was last added to before the time, and whose run has not come. */
  Optional<String> abandoned(Instant before) {
    return sql.first(
        """
        SELECT run_id FROM run_documents
        WHERE (name = ? OR name LIKE ?) AND NOT EXISTS (SELECT 1 FROM runs WHERE id = run_id)
        GROUP BY run_id HAVING MAX(stored_at) < ? LIMIT 1""",
        row -> row.getString(1),
        UPLOAD.name(),
        CHUNK + "%",
        before);
  }
}
