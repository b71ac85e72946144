package dev.sutler.activities.plan;

import dev.sutler.language.address.BlockAddress;
import java.util.List;

/**
 * Operations on one block that may run side by side. An empty task only passes an order on.
 *
 * @param waitsFor the indexes of the tasks that must have succeeded, all lower than this one's
 */
public record Task(BlockAddress block, List<Operation> operations, List<Integer> waitsFor) {

  public Task {
    operations = List.copyOf(operations);
    waitsFor = List.copyOf(waitsFor);
  }
}
