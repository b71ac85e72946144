package dev.sutler.terraform.plan;

import dev.sutler.terraform.rollout.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Tells which member of which rollout an operation works on, in constant time. Immutable. */
public final class RolloutMembers {
  /**
   * A member's place. All the member's operations have equal ones.
   *
   * @param rollout an index into {@link Plan#rollouts}
   * @param batch an index into that rollout's batches
   * @param member the name that the batch lists
   */
  public record Position(int rollout, int batch, String member) {}

  private final Map<Integer, Position> positions = new HashMap<>();

  public RolloutMembers(Plan plan) {
    List<Operation> operations = plan.operations();
    int[] firstOperation = new int[plan.tasks().size() + 1];
    for (int task = 0; task < plan.tasks().size(); task++) {
      firstOperation[task + 1] = firstOperation[task] + plan.tasks().get(task).operations().size();
    }
    for (int rollout = 0; rollout < plan.rollouts().size(); rollout++) {
      List<PlannedRollout.Batch> batches = plan.rollouts().get(rollout).batches();
      for (int index = 0; index < batches.size(); index++) {
        PlannedRollout.Batch batch = batches.get(index);
        SortedMap<Member, List<Integer>> numbers = new TreeMap<>();
        int end = firstOperation[batch.firstTask() + batch.taskCount()];
        for (int number = firstOperation[batch.firstTask()]; number < end; number++) {
          numbers
              .computeIfAbsent(
                  Member.of(operations.get(number).address()), first -> new ArrayList<>())
              .add(number);
        }
        int member = 0;
        for (List<Integer> own : numbers.values()) {
          Position position = new Position(rollout, index, batch.members().get(member++));
          own.forEach(number -> positions.put(number, position));
        }
      }
    }
  }

  /** Nothing for an operation outside all rollouts. Operations are numbered through all tasks. */
  public Optional<Position> of(int operation) {
    return Optional.ofNullable(positions.get(operation));
  }
}
