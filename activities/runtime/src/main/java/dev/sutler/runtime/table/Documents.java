package dev.sutler.runtime.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.runtime.document.AnswerPermit;
import dev.sutler.runtime.document.BatchApproval;
import dev.sutler.runtime.document.LentEnvironment;
import dev.sutler.runtime.document.PlannedReads;
import dev.sutler.runtime.document.RunAdmission;
import dev.sutler.runtime.document.RunDiagnostics;
import dev.sutler.runtime.document.RunIdClaim;
import dev.sutler.runtime.document.RunPermit;
import dev.sutler.runtime.document.RunRollouts;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.document.UnattendedRequest;
import dev.sutler.runtime.document.Upload;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.DriftReport;
import dev.sutler.store.sql.SealedCell;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.table.Leases;
import dev.sutler.workflows.api.BatchRef;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The large things that belong to a run, and that its workflow's history only refers to. */
public final class Documents {

  /** What the command line handed over. It holds the user's environment, and goes with the run. */
  public static final Name<Upload> UPLOAD = new Name<>("upload", Upload.class);

  public static final Name<SavedPlan> PLAN = new Name<>("plan", SavedPlan.class);

  /**
   * What an activity failed with, of which the workflow gets only the text. It goes at the run's
   * end.
   */
  public static final Name<RunDiagnostics> ACTIVITY_DIAGNOSTICS =
      new Name<>("activity diagnostics", RunDiagnostics.class);

  /** Why the run did not complete. Like the run's end, it is kept for good. */
  public static final Name<RunDiagnostics> DIAGNOSTICS =
      new Name<>("diagnostics", RunDiagnostics.class);

  /** What a drift check has found, until the run's result takes over. */
  public static final Name<DriftReport> DRIFT_REPORT =
      new Name<>("drift report", DriftReport.class);

  /** The owner's consent to the run, which is there before the run is. */
  public static final Name<RunPermit> RUN_PERMIT = new Name<>("permit run", RunPermit.class);

  /** It is named as a permit, since it goes when they do. */
  public static final Name<RunIdClaim> CLAIM = new Name<>("permit id", RunIdClaim.class);

  /** What Sutler will ask for by itself under this id. It too goes when permits do. */
  public static final Name<UnattendedRequest> UNATTENDED =
      new Name<>("permit unattended", UnattendedRequest.class);

  /** It goes at the run's end. */
  public static final Name<LentEnvironment> LENT = new Name<>("lent", LentEnvironment.class);

  /** Marks a run that Sutler started by itself, and is now to cancel. */
  public static final Name<Boolean> WITHDRAWN = new Name<>("withdrawn", Boolean.class);

  /** Marks a queued run whose caller has stopped waiting for the lock. */
  public static final Name<Boolean> LEFT_QUEUE = new Name<>("left queue", Boolean.class);

  /** Only for an apply that reads other states. It goes at the run's end. */
  public static final Name<PlannedReads> READS = new Name<>("reads", PlannedReads.class);

  /**
   * Marks an expiry's destroy that waits because other stacks read its own. It goes at the run's
   * end.
   */
  public static final Name<Boolean> AWAITS_READERS = new Name<>("awaits readers", Boolean.class);

  public static final Name<RunAdmission> ADMISSION = new Name<>("admission", RunAdmission.class);

  /** The name of the token that last asked for the run to be cancelled. */
  public static final Name<String> CANCELLED_BY = new Name<>("cancelled by", String.class);

  /** Marks a run that is being cancelled, as a workflow does not hear that within a task. */
  public static final Name<Boolean> CANCELLING = new Name<>("cancelling", Boolean.class);

  /** The batch that was last asked about. */
  public static final Name<BatchApproval> LATEST_APPROVAL =
      new Name<>("latest approval", BatchApproval.class);

  /**
   * What the log says of rollouts, kept with each such entry so that a list of runs need not read
   * logs.
   */
  static final Name<RunRollouts> ROLLOUTS = new Name<>("rollout progress", RunRollouts.class);

  private static final String PERMITS = "permit %";
  private static final String CHUNK = "folder ";
  private static final String SELECT =
      "SELECT body FROM run_documents WHERE run_id = ? AND name = ?";

  private final Sql sql;

  Documents(Sql sql) {
    this.sql = sql;
  }

  /** A kind of document, of which a run has at most one. */
  public record Name<T>(String name, Class<T> type) {}

  /** The answer to one batch, once it has been given. */
  public static Name<BatchApproval> answerTo(BatchRef batch) {
    return new Name<>("answer " + batch.digest(), BatchApproval.class);
  }

  /** What first came under an update's id. */
  public static Name<Decision> answerUnder(String updateId) {
    return new Name<>("update " + UUID.nameUUIDFromBytes(updateId.getBytes(UTF_8)), Decision.class);
  }

  /** The owner's consent to an answer or a cancel. */
  public static Name<Decision> permitTo(Command.Verb verb) {
    return new Name<>("permit " + verb.name().toLowerCase(Locale.ROOT), Decision.class);
  }

  /**
   * One for each token, so that two who answer at once do not undo each other's. A document's name
   * is not encrypted, so it holds only a digest of the token's.
   */
  public static Name<AnswerPermit> permitTo(Command.Verb verb, String token) {
    return new Name<>(
        permitTo(verb).name() + " " + UUID.nameUUIDFromBytes(token.getBytes(UTF_8)),
        AnswerPermit.class);
  }

  /** Returns the document that is there afterwards. Of two writers at once, both get the same. */
  public <T> T putIfAbsent(String runId, Name<T> name, T document) {
    sql.update(
        "INSERT INTO run_documents VALUES (?, ?, ?, ?) ON CONFLICT (run_id, name) DO NOTHING",
        runId,
        name.name(),
        new Leases(sql).now(),
        sql.seal(cell(runId, name.name()), document));
    return find(runId, name).orElseThrow();
  }

  public boolean hasAny(String runId) {
    return sql.exists("SELECT 1 FROM run_documents WHERE run_id = ? LIMIT 1", runId);
  }

  public <T> void put(String runId, Name<T> name, T document) {
    put(runId, name.name(), sql.seal(cell(runId, name.name()), document));
  }

  private void put(String runId, String name, byte[] sealed) {
    sql.update(
        """
        INSERT INTO run_documents VALUES (?, ?, ?, ?)
        ON CONFLICT (run_id, name) DO UPDATE SET body = excluded.body""",
        runId,
        name,
        new Leases(sql).now(),
        sealed);
  }

  static SealedCell cell(String runId, String name) {
    return SealedColumn.RUN_DOCUMENT.at(runId, name);
  }

  public <T> Optional<T> find(String runId, Name<T> name) {
    return sql.first(SELECT, sql.sealed(cell(runId, name.name()), name.type()), runId, name.name());
  }

  /** In bytes, without reading it; 0 if the run has no such document. */
  public long size(String runId, Name<?> name) {
    return sql.number(
        "SELECT LENGTH(body) FROM run_documents WHERE run_id = ? AND name = ?", runId, name.name());
  }

  /** Stores one piece of the folder that was uploaded for the run. */
  public void putChunk(String runId, int number, byte[] bytes) {
    put(runId, CHUNK + number, sql.sealBytes(cell(runId, CHUNK + number), bytes));
  }

  public Optional<byte[]> chunk(String runId, int number) {
    return sql.first(
        SELECT,
        row -> sql.openBytes(cell(runId, CHUNK + number), row.getBytes(1)),
        runId,
        CHUNK + number);
  }

  public void removeChunks(String runId) {
    sql.update("DELETE FROM run_documents WHERE run_id = ? AND name LIKE ?", runId, CHUNK + "%");
  }

  public void remove(String runId, Name<?>... names) {
    sql.update(
        "DELETE FROM run_documents WHERE run_id = ? AND name IN (?"
            + ", ?".repeat(names.length - 1)
            + ")",
        Stream.concat(Stream.of(runId), Stream.of(names).map(Name::name)).toArray());
  }

  public void removePermits(String runId) {
    sql.update("DELETE FROM run_documents WHERE run_id = ? AND name LIKE ?", runId, PERMITS);
  }

  public void removeAllPermits() {
    sql.update("DELETE FROM run_documents WHERE name LIKE ?", PERMITS);
  }

  /** Removes up to {@code most} chunks of the run's folder, and says how many. */
  public int pruneChunks(String runId, int most) {
    return sql.update(
        """
        DELETE FROM run_documents WHERE run_id = ? AND name IN
          (SELECT name FROM run_documents WHERE run_id = ? AND name LIKE ? LIMIT ?)""",
        runId,
        runId,
        CHUNK + "%",
        most);
  }

  /**
   * The id of an upload or a permit that was last added to before the time, and whose run has not
   * come.
   */
  public Optional<String> abandoned(Instant before) {
    return sql.first(
        """
        SELECT run_id FROM run_documents
        WHERE (name = ? OR name LIKE ? OR name LIKE ?)
        AND NOT EXISTS (SELECT 1 FROM runs WHERE id = run_id)
        GROUP BY run_id HAVING MAX(stored_at) < ? LIMIT 1""",
        row -> row.getString(1),
        UPLOAD.name(),
        CHUNK + "%",
        PERMITS,
        before);
  }
}
