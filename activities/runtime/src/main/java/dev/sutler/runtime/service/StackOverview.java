package dev.sutler.runtime.service;

import dev.sutler.runtime.document.RunRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stack at a glance.
 *
 * @param instances the managed instances of all its workspaces
 * @param tainted how many of those are tainted
 */
public record StackOverview(
    String name, List<String> workspaces, int instances, int tainted, @Nullable RunRecord lastRun) {
  public StackOverview {
    workspaces = List.copyOf(workspaces);
  }
}
