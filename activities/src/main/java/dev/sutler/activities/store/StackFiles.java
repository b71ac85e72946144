package dev.sutler.activities.store;

import dev.sutler.activities.state.Digest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that steps have written in the stacks' own folders. */
public final class StackFiles {

  private final Sql sql;

  StackFiles(Sql sql) {
    this.sql = sql;
  }

  public List<StackFile> all(String stack) {
    return sql.list(
        "SELECT body FROM stack_files WHERE stack = ?", sql.sealed(StackFile.class), stack);
  }

  /** Saves the changed files, and drops every file that is not among those kept. */
  public void update(String stack, List<StackFile> changed, Set<String> kept) {
    Set<String> gone =
        new HashSet<>(
            sql.list(
                "SELECT name FROM stack_files WHERE stack = ?", row -> row.getString(1), stack));
    kept.forEach(path -> gone.remove(name(path)));
    gone.forEach(
        name -> sql.update("DELETE FROM stack_files WHERE stack = ? AND name = ?", stack, name));
    for (StackFile file : changed) {
      sql.update(
          "INSERT INTO stack_files VALUES (?, ?, ?) ON CONFLICT (stack, name) DO UPDATE SET body = excluded.body",
          stack,
          name(file.path()),
          sql.seal(file));
    }
  }

  /** Whether the newest copy of the stack's folder is on this disk. */
  public boolean areOn(String stack, String disk) {
    return sql.first(
            "SELECT 1 FROM stacks WHERE name = ? AND folder_disk = ?", row -> true, stack, disk)
        .isPresent();
  }

  public void moveTo(String stack, String disk) {
    sql.update("UPDATE stacks SET folder_disk = ? WHERE name = ?", disk, stack);
  }

  private static String name(String path) {
    Digest digest = new Digest();
    digest.add(path);
    return digest.finish();
  }
}
