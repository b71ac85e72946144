package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.StackOverview;
import dev.sutler.runtime.table.Stacks;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.InstanceStatus;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Sums stacks up for a caller. Only those that are returned have their instances decrypted. */
record StackOverviews(Tables tables, Caller caller) {
  private static final Comparator<WorkspaceId> DEFAULT_FIRST =
      Comparator.comparing((WorkspaceId workspace) -> !workspace.isDefault())
          .thenComparing(WorkspaceId::name);

  /** The cursor is the last name on the page, and so one of the caller's own. */
  Page<StackOverview> page(@Nullable String after, int limit) {
    NavigableMap<String, List<WorkspaceId>> all = new Stacks(tables.sql()).all();
    List<Map.Entry<String, List<WorkspaceId>>> found =
        (after == null ? all : all.tailMap(after, false))
            .entrySet().stream()
                .filter(stack -> caller.covers(stack.getKey()))
                .limit(limit + 1L)
                .toList();
    return new Page<>(
        found.stream().limit(limit).map(stack -> of(stack.getKey(), stack.getValue())).toList(),
        found.size() > limit ? found.get(limit - 1).getKey() : null);
  }

  StackOverview of(String stack, List<WorkspaceId> workspaces) {
    Stacks stacks = new Stacks(tables.sql());
    List<InstanceStatus> statuses =
        workspaces.stream().flatMap(one -> stacks.managedStatuses(one).stream()).toList();
    return new StackOverview(
        stack,
        workspaces.stream().sorted(DEFAULT_FIRST).map(WorkspaceId::name).toList(),
        statuses.size(),
        Collections.frequency(statuses, InstanceStatus.TAINTED),
        stacks
            .lastRunId(workspaces)
            .flatMap(tables.runs()::find)
            .map(new RunAccess(caller)::shown)
            .orElse(null));
  }
}
