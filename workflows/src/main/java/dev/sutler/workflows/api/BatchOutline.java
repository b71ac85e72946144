package dev.sutler.workflows.api;

import java.util.List;

/**
 * What a workflow needs of one batch of a rollout.
 *
 * @param members the first hundred, for display
 * @param stages they wait only for each other, by their positions in this list
 */
public record BatchOutline(List<String> members, List<Stage> stages) {

  public BatchOutline {
    members = List.copyOf(members);
    stages = List.copyOf(stages);
  }
}
