package dev.sutler.runtime.table;

import dev.sutler.base.digest.Digest;
import dev.sutler.runtime.document.StackFile;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that steps have written in the stacks' own folders. */
public final class StackFiles {

  private final Sql sql;

  StackFiles(Sql sql) {
    this.sql = sql;
  }

  public List<StackFile> all(WorkspaceId workspace) {
    return sql.list(
        "SELECT name, body FROM stack_files WHERE stack = ?",
        row ->
            sql.open(
                SealedColumn.STACK_FILE.at(workspace, row.getString(1)),
                row.getBytes(2),
                StackFile.class),
        workspace);
  }

  /** Saves the changed files, and drops every file that is not among those kept. */
  public void update(WorkspaceId workspace, List<StackFile> changed, Set<String> kept) {
    Set<String> gone =
        new HashSet<>(sql.strings("SELECT name FROM stack_files WHERE stack = ?", workspace));
    kept.forEach(path -> gone.remove(name(path)));
    gone.forEach(
        name ->
            sql.update("DELETE FROM stack_files WHERE stack = ? AND name = ?", workspace, name));
    for (StackFile file : changed) {
      sql.update(
          "INSERT INTO stack_files VALUES (?, ?, ?) ON CONFLICT (stack, name) DO UPDATE SET body = excluded.body",
          workspace,
          name(file.path()),
          sql.seal(SealedColumn.STACK_FILE.at(workspace, name(file.path())), file));
    }
  }

  /** Whether the newest copy of the stack's folder is on this disk. */
  public boolean areOn(WorkspaceId workspace, String disk) {
    return sql.exists("SELECT 1 FROM stacks WHERE name = ? AND folder_disk = ?", workspace, disk);
  }

  public void moveTo(WorkspaceId workspace, String disk) {
    sql.update("UPDATE stacks SET folder_disk = ? WHERE name = ?", disk, workspace);
  }

  private static String name(String path) {
    Digest digest = new Digest();
    digest.add(path);
    return digest.finish();
  }
}
