package dev.sutler.workflows.api;

import java.util.List;

/**
 * What a workflow needs of a plan; the plan itself stays in the store.
 *
 * @param summary a few lines of Markdown for the Temporal UI
 * @param parallelism how many instances may be at work at once
 */
public record PlanOutline(
    String digest, String summary, boolean needsApproval, int parallelism, List<Stage> stages) {

  public PlanOutline {
    stages = List.copyOf(stages);
  }
}
