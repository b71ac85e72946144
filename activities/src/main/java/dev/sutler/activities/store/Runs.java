package dev.sutler.activities.store;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.Submission;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Every run there has been. The open ones are each stack's queue and its lock. */
public final class Runs {

  private static final String SELECT = "SELECT * FROM runs ";

  private final Sql sql;

  Runs(Sql sql) {
    this.sql = sql;
  }

  public Optional<RunRecord> find(String id) {
    return sql.first(SELECT + "WHERE id = ?", this::read, id);
  }

  /** A stack's runs, the newest first. */
  public List<RunRecord> of(String stack, int most) {
    return sql.list(
        SELECT + "WHERE stack = ? ORDER BY position DESC LIMIT ?", this::read, stack, most);
  }

  /** A stack's latest apply or destroy; failing that, its latest plan. */
  public Optional<RunRecord> latest(String stack) {
    return sql.first(
        SELECT + "WHERE stack = ? ORDER BY kind = ?, position DESC LIMIT 1",
        this::read,
        stack,
        RunKind.PLAN.name());
  }

  /** The open runs of all stacks, the oldest first. */
  public List<RunRecord> open() {
    return sql.list(SELECT + "WHERE ended_at IS NULL ORDER BY position", this::read);
  }

  /** The task queues to which the work of open runs goes. */
  public Set<String> openTaskQueues() {
    return new TreeSet<>(
        sql.list(
            "SELECT DISTINCT task_queue FROM runs WHERE ended_at IS NULL AND task_queue IS NOT NULL",
            row -> row.getString(1)));
  }

  /** The run that holds the stack's lock, or is about to take it. */
  public Optional<RunRecord> headOfQueue(String stack) {
    return sql.first(
        SELECT + "WHERE stack = ? AND ended_at IS NULL AND kind <> ? ORDER BY position LIMIT 1",
        this::read,
        stack,
        RunKind.PLAN.name());
  }

  /** The open run that is just ahead of this one in its stack's queue. */
  public Optional<RunRecord> ahead(RunRecord run) {
    return neighbour(
        run, "position < (SELECT position FROM runs WHERE id = ?) ORDER BY position DESC");
  }

  /** The open run that is just behind this one in its stack's queue. */
  public Optional<RunRecord> behind(RunRecord run) {
    return neighbour(run, "position > (SELECT position FROM runs WHERE id = ?) ORDER BY position");
  }

  /** Puts a run at the end of its stack's queue, unless its id is taken. */
  public void add(Submission run, Instant now) {
    sql.update(
        """
        INSERT INTO runs (id, stack, kind, execution_id, request, phase, queued_at)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING""",
        run.runId(),
        run.request().stack(),
        run.kind().name(),
        run.executionId(),
        sql.seal(run.request()),
        Phase.QUEUED.name(),
        now);
  }

  public void start(String id, String taskQueue, Instant now) {
    sql.update(
        "UPDATE runs SET phase = ?, task_queue = ?, started_at = ? WHERE id = ?",
        Phase.PLANNING.name(),
        taskQueue,
        now,
        id);
  }

  /**
   * Takes the run from whichever worker had it, and returns the token that writes must now show.
   */
  public long advanceFence(String id) {
    return sql.first(
            "UPDATE runs SET fence = fence + 1 WHERE id = ? RETURNING fence",
            row -> row.getLong(1),
            id)
        .orElseThrow();
  }

  /** Whether the run is open, and nobody has taken it since this token was given. */
  public boolean isHeld(String id, long fence) {
    return sql.first(
            "SELECT 1 FROM runs WHERE id = ? AND fence = ? AND ended_at IS NULL",
            row -> true,
            id,
            fence)
        .isPresent();
  }

  public void setPlanDigest(String id, String digest) {
    sql.update("UPDATE runs SET plan_digest = ? WHERE id = ?", digest, id);
  }

  public void setPhase(String id, Phase phase) {
    sql.update("UPDATE runs SET phase = ? WHERE id = ?", phase.name(), id);
  }

  public void setDecision(String id, Decision decision) {
    sql.update("UPDATE runs SET decision = ? WHERE id = ?", sql.seal(decision), id);
  }

  /** Closes the run, which releases the lock, and drops what only an open run needs. */
  public void end(String id, RunEnd end, Instant now) {
    sql.update(
        "UPDATE runs SET phase = ?, ending = ?, ended_at = ? WHERE id = ?",
        Phase.ENDED.name(),
        sql.seal(end),
        now,
        id);
    sql.update("DELETE FROM attempts WHERE run_id = ?", id);
    sql.update("DELETE FROM operations WHERE run_id = ?", id);
  }

  private Optional<RunRecord> neighbour(RunRecord run, String side) {
    return sql.first(
        SELECT + "WHERE stack = ? AND ended_at IS NULL AND kind <> ? AND " + side + " LIMIT 1",
        this::read,
        run.stack(),
        RunKind.PLAN.name(),
        run.id());
  }

  private RunRecord read(ResultSet row) throws SQLException {
    return new RunRecord(
        row.getString("id"),
        RunKind.valueOf(row.getString("kind")),
        row.getString("execution_id"),
        sql.open(row.getBytes("request"), RunRequest.class),
        Phase.valueOf(row.getString("phase")),
        row.getString("task_queue"),
        row.getString("plan_digest"),
        sql.openIfAny(row.getBytes("decision"), Decision.class),
        Instant.ofEpochMilli(row.getLong("queued_at")),
        time(row, "started_at"),
        time(row, "ended_at"),
        sql.openIfAny(row.getBytes("ending"), RunEnd.class));
  }

  private static @Nullable Instant time(ResultSet row, String column) throws SQLException {
    long millis = row.getLong(column);
    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
  }
}
