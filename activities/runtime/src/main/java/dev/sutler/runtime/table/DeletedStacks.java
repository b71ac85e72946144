package dev.sutler.runtime.table;

import dev.sutler.runtime.document.PlanBasis;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.Sql;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Deletes stacks, and knows which were.
 *
 * <p>The rows of a deleted stack's workspaces stay, so that no serial or event sequence repeats.
 * Its runs stay too, as their ids are idempotency keys. They move to a tombstone: a row of the same
 * stack that is no workspace, and so is never part of a later stack of that name.
 */
public record DeletedStacks(Tables tables) {
  /** In the column {@code deleted}, where 1 is a deleted workspace. */
  static final int TOMBSTONE = 2;

  /** The caller has locked the stack, and found no managed instance and no open run in it. */
  public void add(String stack) {
    List<WorkspaceId> workspaces =
        Stream.concat(
                tables.workspaces().of(stack).stream(),
                tables.workspaces().deletedFrom(stack).stream())
            .toList();
    WorkspaceId tombstone = new WorkspaceId(stack, "deleted-" + UUID.randomUUID());
    sql()
        .update(
            "INSERT INTO stacks (name, lineage, deleted) VALUES (?, ?, ?)",
            tombstone,
            UUID.randomUUID().toString(),
            TOMBSTONE);
    for (WorkspaceId workspace : workspaces) {
      sql().update("UPDATE runs SET stack = ? WHERE stack = ?", tombstone, workspace);
      clear(workspace);
    }
    dropFailedRuns(stack);
    tables.identities().removeAllOf(stack);
  }

  /** Whether the stack has been deleted, and not made again. */
  public boolean includes(String stack) {
    return sql().exists("SELECT 1 FROM stacks WHERE name = ? AND deleted = 1", stack);
  }

  /** How often a stack of this name has been deleted. */
  public long generationOf(String stack) {
    String prefix = stack + "/";
    return sql()
        .number(
            "SELECT COUNT(*) FROM stacks WHERE deleted = ? AND SUBSTR(name, 1, ?) = ?",
            TOMBSTONE,
            prefix.length(),
            prefix);
  }

  /** Drops the folder that was uploaded for the workspace's last apply, which no pruning does. */
  public static void dropLastUpload(Tables tables, WorkspaceId workspace) {
    if (tables.states().lastApplied(workspace).map(PlanBasis::source).orElse(null)
        instanceof Source.Upload upload) {
      tables.documents().removeChunks(upload.upload());
    }
  }

  private void clear(WorkspaceId workspace) {
    dropLastUpload(tables, workspace);
    // Only data sources are left, of which no subscriber has heard.
    sql().update("DELETE FROM instances WHERE stack = ?", workspace);
    tables.workspaces().delete(workspace);
    sql()
        .update(
            "UPDATE stacks SET serial_offset = -serial, pushed_serial = NULL, unassigned = 0 WHERE name = ?",
            workspace);
  }

  /** {@link FailedRuns} keeps their inputs under each lineage that the stack has had. */
  private void dropFailedRuns(String stack) {
    sql().strings("SELECT run_id FROM run_documents WHERE name = 'failed runs'").stream()
        .filter(key -> key.endsWith(" of " + stack))
        .forEach(key -> sql().update("DELETE FROM run_documents WHERE run_id = ?", key));
  }

  private Sql sql() {
    return tables.sql();
  }
}
