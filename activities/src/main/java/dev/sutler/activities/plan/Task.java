package dev.sutler.activities.plan;

import dev.sutler.language.address.BlockAddress;
import java.util.List;

/**
 * Operations on one block that may run side by side. An empty task only passes an order on.
 *
 * @param waitsFor the indexes of the tasks that must have succeeded, all lower than this one's
 * @param despite those among them that need only have ended
 */
public record Task(
    BlockAddress block, List<Operation> operations, List<Integer> waitsFor, List<Integer> despite) {

  public Task {
    operations = List.copyOf(operations);
    waitsFor = List.copyOf(waitsFor);
    despite = List.copyOf(despite);
  }
}
