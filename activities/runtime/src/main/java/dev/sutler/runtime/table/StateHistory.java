package dev.sutler.runtime.table;

import dev.sutler.language.address.ResourceMode;
import dev.sutler.runtime.document.Lineage;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.WorkspaceKey;
import dev.sutler.store.table.Leases;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The versions of each workspace's state: one for each run or edit that changed it. The last is the
 * present state, and the others are reached from it through {@link ReplacedValues}.
 */
public final class StateHistory {
  /** How many versions of a workspace outlast any retention. */
  public static final int ALWAYS_KEPT = 10;

  private final Sql sql;
  private final ReplacedValues replaced;

  StateHistory(Sql sql) {
    this.sql = sql;
    this.replaced = new ReplacedValues(sql);
  }

  /** What made a version. */
  public record Origin(
      Instant time, String cause, @Nullable String runId, @Nullable String actor) {}

  /**
   * One version.
   *
   * @param number its place in the history, which unlike a serial never goes back
   * @param serial as its state file had it
   */
  public record Version(long number, String lineage, long serial, Origin origin) {}

  private record Expired(WorkspaceId workspace, long number) {}

  /** Whether the present version is that of this run or edit. */
  public boolean isLatestBy(WorkspaceId workspace, String author) {
    return sql.strings(
            "SELECT author FROM state_versions WHERE stack = ? ORDER BY number DESC LIMIT 1",
            workspace)
        .contains(author);
  }

  /** Keeps the present state as a version, and has the changes that follow make the next. */
  public void begin(WorkspaceId workspace, String author, Origin origin) {
    long last = sql.number("SELECT MAX(number) FROM state_versions WHERE stack = ?", workspace);
    if (last == 0) {
      last = 1;
      insert(workspace, last, "", initial(workspace, origin.time()));
    }
    Lineage lineage = new States(sql).lineage(workspace).orElseThrow();
    sql.update(
        "UPDATE state_versions SET lineage = ?, serial = ?, replaced_at = ? WHERE stack = ? AND number = ?",
        lineage.id(),
        lineage.serial(),
        origin.time(),
        workspace,
        last);
    insert(workspace, last + 1, author, origin);
  }

  /** The newest first. Empty only for a workspace that does not exist. */
  public List<Version> versions(WorkspaceId workspace) {
    Lineage present = new States(sql).lineage(workspace).orElse(null);
    if (present == null) {
      return List.of();
    }
    List<Version> stored =
        sql.list(
            """
            SELECT number, COALESCE(lineage, ?), COALESCE(serial, ?), body FROM state_versions
            WHERE stack = ? AND body IS NOT NULL ORDER BY number DESC""",
            row ->
                new Version(
                    row.getLong(1),
                    row.getString(2),
                    row.getLong(3),
                    sql.open(
                        SealedColumn.STATE_VERSION.at(workspace, row.getLong(1)),
                        row.getBytes(4),
                        Origin.class)),
            present.id(),
            present.serial(),
            workspace);
    return stored.isEmpty()
        ? List.of(
            new Version(
                1, present.id(), present.serial(), initial(workspace, new Leases(sql).now())))
        : stored;
  }

  public State stateAt(WorkspaceId workspace, Version version, State present) {
    return replaced.stateAt(workspace, version.number(), present);
  }

  /** How many managed instances each of the versions has. They are given newest first. */
  public List<Integer> countInstances(WorkspaceId workspace, List<Version> versions) {
    Set<String> managed =
        new States(sql)
            .state(workspace).instances().stream()
                .filter(instance -> instance.address().mode() == ResourceMode.MANAGED)
                .map(Instance::id)
                .collect(Collectors.toCollection(HashSet::new));
    List<Integer> counts = new ArrayList<>();
    long reached = Long.MAX_VALUE;
    for (Version version : versions) {
      replaced.rewind(workspace, managed, reached, version.number());
      reached = version.number();
      counts.add(managed.size());
    }
    return counts;
  }

  /** Leaves the present state as the workspace's only version. */
  public void drop(WorkspaceId workspace) {
    sql.update("DELETE FROM replaced_instances WHERE stack = ?", workspace);
    sql.update("DELETE FROM state_versions WHERE stack = ?", workspace);
  }

  /**
   * Removes some of one version that was replaced before the time.
   *
   * @return whether there may be more to remove
   */
  public boolean prune(Instant before, int limit) {
    Optional<Expired> oldest = oldestExpired(before);
    if (oldest.isEmpty()) {
      return false;
    }
    WorkspaceId workspace = oldest.get().workspace();
    long number = oldest.get().number();
    // Waits for a rollback that is reading the version, or an edit that drops or moves it.
    sql.update("UPDATE stacks SET serial = serial WHERE name = ?", workspace);
    if (oldestExpired(before).equals(oldest)) {
      boolean done = replaced.prune(workspace, number, limit) < limit;
      sql.update(
          (done ? "DELETE FROM state_versions" : "UPDATE state_versions SET body = NULL")
              + " WHERE stack = ? AND number = ?",
          workspace,
          number);
    }
    return true;
  }

  /** Puts one workspace's history in the place of another's. */
  void move(WorkspaceId from, WorkspaceId to) {
    drop(to);
    sql.update(
        """
        INSERT INTO state_versions (stack, number, author, lineage, serial, replaced_at)
        SELECT ?, number, author, lineage, serial, replaced_at FROM state_versions WHERE stack = ?""",
        to,
        from);
    for (long number :
        sql.list(
            "SELECT number FROM state_versions WHERE stack = ?", row -> row.getLong(1), from)) {
      copyValue(SealedColumn.STATE_VERSION, from, to, number);
      copyValue(SealedColumn.REPLACED_OUTPUTS, from, to, number);
      replaced.copy(from, to, number);
    }
    drop(from);
  }

  private void copyValue(SealedColumn column, WorkspaceId from, WorkspaceId to, long number) {
    String name = column.column();
    String one = " WHERE stack = ? AND number = ?";
    sql.first(
            "SELECT " + name + " FROM state_versions" + one + " AND " + name + " IS NOT NULL",
            row -> sql.moved(column.at(from, number), column.at(to, number), row.getBytes(1)),
            from,
            number)
        .ifPresent(
            moved ->
                sql.update("UPDATE state_versions SET " + name + " = ?" + one, moved, to, number));
  }

  /** Only a workspace's first version can go, as each is reached through all that follow it. */
  private Optional<Expired> oldestExpired(Instant before) {
    return sql.first(
        """
        SELECT stack, number FROM state_versions AS v WHERE replaced_at < ?
        AND NOT EXISTS (SELECT 1 FROM state_versions WHERE stack = v.stack AND number = v.number - 1)
        AND EXISTS (SELECT 1 FROM state_versions WHERE stack = v.stack AND number = v.number + ?)
        ORDER BY replaced_at LIMIT 1""",
        row -> new Expired(WorkspaceKey.parse(row.getString(1)), row.getLong(2)),
        before,
        ALWAYS_KEPT);
  }

  /** Of the state with which a history begins: an empty one, or one from an older store. */
  private Origin initial(WorkspaceId workspace, Instant now) {
    long lastRun = sql.number("SELECT MAX(ended_at) FROM runs WHERE stack = ?", workspace);
    Instant time = lastRun == 0 ? now : Instant.ofEpochMilli(lastRun);
    return new Origin(time, "initial", null, null);
  }

  private void insert(WorkspaceId workspace, long number, String author, Origin origin) {
    sql.update(
        "INSERT INTO state_versions (stack, number, author, body) VALUES (?, ?, ?, ?)",
        workspace,
        number,
        author,
        sql.seal(SealedColumn.STATE_VERSION.at(workspace, number), origin));
  }
}
