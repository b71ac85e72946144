package dev.sutler.runtime.table;

import dev.sutler.language.address.ResourceMode;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.WorkspaceKey;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Stacks as wholes, each with all its workspaces. */
public record Stacks(Sql sql) {

  /** The workspaces of every stack that exists. Only names are read. */
  public NavigableMap<String, List<WorkspaceId>> all() {
    // Sorted here, as the order of a database depends on its collation.
    NavigableMap<String, List<WorkspaceId>> stacks = new TreeMap<>();
    for (String key : sql.strings("SELECT name FROM stacks WHERE deleted = 0")) {
      WorkspaceId workspace = WorkspaceKey.parse(key);
      stacks.computeIfAbsent(workspace.stack(), name -> new ArrayList<>()).add(workspace);
    }
    return stacks;
  }

  /** Like {@link States#lock}, but false if there is no such stack, which it does not make. */
  public boolean lockIfExists(String stack) {
    return sql.update(
            "UPDATE stacks SET deleted = 0 WHERE name = ? AND deleted = 0",
            WorkspaceId.defaultOf(stack))
        > 0;
  }

  /** The status of each managed instance. Only one instance is in memory at a time. */
  public List<InstanceStatus> managedStatuses(WorkspaceId workspace) {
    return sql
        .list(
            "SELECT id, body FROM instances WHERE stack = ?",
            row ->
                statusIfManaged(
                    sql.open(
                        SealedColumn.INSTANCE.at(workspace, row.getString(1)),
                        row.getBytes(2),
                        Instance.class)),
            workspace)
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  /** The id of the run that was queued last in any of the workspaces. */
  public Optional<String> lastRunId(List<WorkspaceId> workspaces) {
    return workspaces.stream()
        .flatMap(
            workspace ->
                sql
                    .first(
                        "SELECT position, id FROM runs WHERE stack = ? ORDER BY position DESC LIMIT 1",
                        row -> Map.entry(row.getLong(1), row.getString(2)),
                        workspace)
                    .stream())
        .max(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue);
  }

  private static Optional<InstanceStatus> statusIfManaged(Instance instance) {
    return instance.address().mode() == ResourceMode.MANAGED
        ? Optional.of(instance.status())
        : Optional.empty();
  }
}
