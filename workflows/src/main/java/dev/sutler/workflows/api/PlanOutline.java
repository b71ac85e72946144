package dev.sutler.workflows.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a workflow needs of a plan; the plan itself stays in the store.
 *
 * @param summary a few lines of Markdown for the Temporal UI
 * @param parallelism how many instances may be at work at once
 * @param text the start of the plan, masked and as plain text, if the run waits for approval
 */
public record PlanOutline(
    String digest,
    String summary,
    boolean needsApproval,
    int parallelism,
    List<Stage> stages,
    @Nullable String text) {

  public PlanOutline {
    stages = List.copyOf(stages);
  }

  /** For a plan that nobody is asked to read. */
  public PlanOutline(
      String digest, String summary, boolean needsApproval, int parallelism, List<Stage> stages) {
    this(digest, summary, needsApproval, parallelism, stages, null);
  }

  public PlanOutline withText(String shown) {
    return new PlanOutline(digest, summary, needsApproval, parallelism, stages, shown);
  }
}
