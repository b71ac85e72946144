package dev.sutler.runtime.table;

import dev.sutler.runtime.document.Lineage;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.WorkspaceKey;
import java.util.List;
import java.util.UUID;

/** Which workspaces the stacks have. {@link States} has what is in them. */
public final class Workspaces {
  private final Sql sql;

  Workspaces(Sql sql) {
    this.sql = sql;
  }

  /** Those of the stack's workspaces that have been written to, and not deleted since. */
  public List<WorkspaceId> of(String stack) {
    return named(stack, 0);
  }

  /** Those that were deleted, and have not been made again. */
  public List<WorkspaceId> deletedFrom(String stack) {
    return named(stack, 1);
  }

  /** Drops all that the workspace has but its runs. Its instances must have been forgotten. */
  public void delete(WorkspaceId workspace) {
    new StackIdentities(sql).retireStateOf(workspace);
    sql.update("DELETE FROM stack_files WHERE stack = ?", workspace);
    new StateHistory(sql).drop(workspace);
    new WorkspaceRows(sql).drop(workspace);
    reset(workspace);
    sql.update("UPDATE stacks SET deleted = 1 WHERE name = ?", workspace);
  }

  /**
   * Whether the stack's default workspace has instances from a version that ignored the choice of a
   * workspace, so that they may be another one's. Only a folder or a state file could have had such
   * a choice.
   */
  public boolean hasUnassignedState(String stack) {
    return sql.exists(
            """
            SELECT 1 FROM stacks WHERE name = ? AND unassigned = 1
            AND EXISTS (SELECT 1 FROM instances WHERE stack = stacks.name)""",
            stack)
        && new States(sql)
            .lastApplied(WorkspaceId.defaultOf(stack))
            .map(basis -> basis.source() instanceof Source.Upload)
            .orElse(true);
  }

  /** Notes that whatever an empty workspace gets from now on is its own. */
  public void assignIfEmpty(WorkspaceId workspace) {
    sql.update(
        """
        UPDATE stacks SET unassigned = 0 WHERE name = ? AND unassigned = 1
        AND NOT EXISTS (SELECT 1 FROM instances WHERE stack = stacks.name)""",
        workspace);
  }

  /**
   * Gives all that the stack's default workspace has to this one, which is that or an empty one.
   */
  public void assign(WorkspaceId workspace) {
    WorkspaceId plain = WorkspaceId.defaultOf(workspace.stack());
    sql.update("UPDATE stacks SET unassigned = 0 WHERE name = ?", plain);
    if (workspace.isDefault()) {
      return;
    }
    States states = new States(sql);
    Lineage lineage = states.lineage(plain).orElseThrow();
    sql.update("DELETE FROM stack_files WHERE stack = ?", workspace);
    WorkspaceRows rows = new WorkspaceRows(sql);
    rows.move(plain, workspace);
    rows.move(SealedColumn.INSTANCE, plain, workspace);
    rows.move(SealedColumn.STACK_FILE, plain, workspace);
    new StateHistory(sql).move(plain, workspace);
    sql.update("UPDATE runs SET stack = ? WHERE stack = ?", workspace, plain);
    reset(workspace);
    copyValue(SealedColumn.STACK_OUTPUTS, plain, workspace);
    copyValue(SealedColumn.LAST_APPLIED, plain, workspace);
    states.saveLineage(workspace, lineage);
    reset(plain);
    states.saveLineage(plain, new Lineage(UUID.randomUUID().toString(), 0, null));
  }

  /** For a column of the table {@code stack_values}. */
  private void copyValue(SealedColumn column, WorkspaceId from, WorkspaceId to) {
    String name = column.column();
    sql.first(
            "SELECT " + name + " FROM stack_values WHERE name = ? AND " + name + " IS NOT NULL",
            row -> sql.moved(column.at(from), column.at(to), row.getBytes(1)),
            from)
        .ifPresent(moved -> new States(sql).putValue(column, to, moved));
  }

  /** The serial goes on, so that no plan that was saved before can be applied. */
  private void reset(WorkspaceId workspace) {
    sql.update("DELETE FROM stack_values WHERE name = ?", workspace);
    sql.update(
        "UPDATE stacks SET serial = serial + 1, lineage = ?, folder_disk = NULL WHERE name = ?",
        UUID.randomUUID().toString(),
        workspace);
  }

  private List<WorkspaceId> named(String stack, int deleted) {
    // LIKE takes an underscore for any character, and in SQLite ignores case.
    String query =
        "SELECT name FROM stacks WHERE (name = ? OR name LIKE ?) AND deleted = ? ORDER BY name";
    return sql.strings(query, stack, stack + "/%", deleted).stream()
        .map(WorkspaceKey::parse)
        .filter(workspace -> workspace.stack().equals(stack))
        .toList();
  }
}
