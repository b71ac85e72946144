package dev.sutler.runtime.session;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.RolloutMembers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a batch's work in a plan, in a time that depends only on the batch. Immutable. */
public final class RolloutIndex {

  private final Map<String, PlannedRollout> byName = new HashMap<>();
  private final List<Operation> operations;
  private final int[] firstOperations;
  private final RolloutMembers members;

  RolloutIndex(Plan plan) {
    plan.rollouts().forEach(rollout -> byName.put(rollout.name(), rollout));
    operations = plan.operations();
    members = new RolloutMembers(plan);
    firstOperations = new int[plan.tasks().size() + 1];
    for (int task = 0; task < plan.tasks().size(); task++) {
      firstOperations[task + 1] =
          firstOperations[task] + plan.tasks().get(task).operations().size();
    }
  }

  /** Throws {@link NonRetryableException} if the plan has no such rollout. */
  public PlannedRollout named(String name) {
    PlannedRollout rollout = byName.get(name);
    if (rollout == null) {
      throw new NonRetryableException("The plan has no rollout " + name + ".");
    }
    return rollout;
  }

  /** Nothing for an operation outside all rollouts. */
  public Optional<RolloutMembers.Position> positionOf(int operation) {
    return members.of(operation);
  }

  /** All the plan's, by their numbers. */
  public List<Operation> operations() {
    return operations;
  }

  public int firstOperationOf(int task) {
    return firstOperations[task];
  }

  /** The numbers of each member's operations, with the members in key order. */
  public Map<String, List<Integer>> operationsByMember(PlannedRollout.Batch batch) {
    Map<String, List<Integer>> numbers = new LinkedHashMap<>();
    batch.members().forEach(member -> numbers.put(member, new ArrayList<>()));
    int end = firstOperations[batch.firstTask() + batch.taskCount()];
    for (int number = firstOperations[batch.firstTask()]; number < end; number++) {
      String member = members.of(number).orElseThrow().member();
      numbers.computeIfAbsent(member, first -> new ArrayList<>()).add(number);
    }
    return numbers;
  }
}
