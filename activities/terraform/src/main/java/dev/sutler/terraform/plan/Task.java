package dev.sutler.terraform.plan;

import dev.sutler.language.address.BlockAddress;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Operations on one block that may run side by side. An empty task only passes an order on.
 *
 * @param waitsFor the indexes of the tasks that must have succeeded, all lower than this one's
 * @param despite those among them that need only have ended
 * @param perModule those among them of which an operation needs only the work in its own instance
 *     of the module to have succeeded
 * @param perInstance those among them of which an operation needs only the work at its own address
 *     to have succeeded
 * @param perMember those among them of which an operation needs only the work on its own member of
 *     a rollout to have succeeded
 */
public record Task(
    BlockAddress block,
    List<Operation> operations,
    List<Integer> waitsFor,
    List<Integer> despite,
    List<Integer> perModule,
    List<Integer> perInstance,
    List<Integer> perMember) {

  /** The last three lists are absent from the plans of 0.1.0. */
  public Task {
    operations = List.copyOf(operations);
    waitsFor = List.copyOf(waitsFor);
    despite = List.copyOf(despite);
    perModule = List.copyOf(Objects.requireNonNullElse(perModule, List.of()));
    perInstance = List.copyOf(Objects.requireNonNullElse(perInstance, List.of()));
    perMember = List.copyOf(Objects.requireNonNullElse(perMember, List.of()));
  }

  /** The tasks whose failure does not keep this one from beginning. */
  public List<Integer> tolerated() {
    return Stream.of(despite, perModule, perInstance, perMember)
        .flatMap(List::stream)
        .sorted()
        .toList();
  }
}
