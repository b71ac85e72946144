package dev.sutler.workflows.api;

import java.util.List;

/**
 * The instances of one resource block that go the same way: all destroyed, or all made and changed.
 * An instance that something refers to by its key has a stage apart from the block's others. A
 * stage with no instances only joins the stages before it to those after.
 *
 * @param title such as "create aws_instance.web"
 * @param first the number in the plan of its first operation; the others follow without a gap
 * @param batchSize how many instances fit the history of one workflow
 * @param after the positions of the stages that must succeed first
 * @param despite those among them that need only have ended. A batch then leaves out the instances
 *     that needed what failed there.
 */
public record Stage(
    String title,
    int first,
    int size,
    int batchSize,
    boolean hasSteps,
    List<Integer> after,
    List<Integer> despite) {

  public Stage {
    after = List.copyOf(after);
    despite = List.copyOf(despite);
  }
}
