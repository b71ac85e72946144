package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.document.Lineage;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.StateVersion;
import dev.sutler.runtime.table.StateHistory;
import dev.sutler.runtime.table.StateHistory.Version;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.WorkspaceId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A state's history in pages. They go by the versions' numbers, as serials can repeat. */
final class HistoryPages {
  private HistoryPages() {}

  static Page<StateVersion> read(
      Tables tables, WorkspaceId workspace, @Nullable String after, int limit) {
    if (limit < 1) {
      throw ServiceException.refused("A page's limit must be at least 1.");
    }
    if (after != null && !after.matches("[0-9]{1,18}")) {
      throw ServiceException.refused("\"after\" must be the \"next\" of an earlier page.");
    }
    long below = after == null ? Long.MAX_VALUE : Long.parseLong(after);
    List<Version> rest =
        tables.history().versions(workspace).stream().filter(one -> one.number() < below).toList();
    List<Version> page = rest.subList(0, Math.min(limit, rest.size()));
    List<Integer> counts = tables.history().countInstances(workspace, page);
    return new Page<>(
        IntStream.range(0, page.size())
            .mapToObj(i -> describe(page.get(i), counts.get(i)))
            .toList(),
        rest.size() > limit ? String.valueOf(page.get(limit - 1).number()) : null);
  }

  private static StateVersion describe(Version version, int instances) {
    StateHistory.Origin origin = version.origin();
    return new StateVersion(
        version.serial(), origin.time(), origin.cause(), origin.runId(), origin.actor(), instances);
  }

  /** A workspace exists from the start of its history. */
  static Lineage requireExists(Tables tables, WorkspaceId workspace) {
    return tables
        .states()
        .lineage(workspace)
        .orElseThrow(
            () ->
                ServiceException.notFound(
                    "There is no stack %s. Check its name and the workspace's."
                        .formatted(workspace)));
  }
}
