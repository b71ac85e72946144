package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.rollout.Member;
import dev.sutler.terraform.rollout.Rollout;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Orders a plan's operations, in batches where rollouts govern them, or refuses to. */
public final class WorkOrder {
  /** The parts of a plan that say what is done when. */
  public record Ordered(List<Task> tasks, List<PlannedRollout> rollouts) {}

  private final ValidatedConfiguration validated;
  private final BlockRelations relations;
  private final List<Operation> operations;
  private final Map<BlockAddress, List<Operation>> byBlock;

  public WorkOrder(
      ValidatedConfiguration validated, BlockRelations relations, List<Operation> operations) {
    this.validated = validated;
    this.relations = relations;
    this.operations = operations;
    this.byBlock =
        operations.stream()
            .collect(Collectors.groupingBy(operation -> operation.address().block()));
  }

  /**
   * The order under these rollouts.
   *
   * @param wanted the instances that each block of a rollout asks for
   * @throws DiagnosticsException if a rollout cannot be ordered
   */
  public Ordered under(List<Rollout> rollouts, Map<BlockAddress, List<InstanceAddress>> wanted) {
    Map<RolloutWork, BatchTasks> rolling = new LinkedHashMap<>();
    for (Rollout rollout : rollouts) {
      Map<BlockAddress, List<Operation>> work = new LinkedHashMap<>();
      rollout.blocks().stream()
          .filter(byBlock::containsKey)
          .forEach(block -> work.put(block, byBlock.get(block)));
      Set<Member> fleet =
          rollout.blocks().stream()
              .flatMap(block -> wanted.getOrDefault(block, List.of()).stream())
              .map(Member::of)
              .collect(Collectors.toSet());
      RolloutWork cut = new RolloutWork(rollout, work, fleet, validated.graph());
      if (!cut.batches().isEmpty()) {
        rolling.put(cut, new BatchTasks(cut, Set.of(), relations));
      }
    }
    WorkGraph graph = new WorkGraph(validated, relations, operations, rolling.keySet());
    if (!graph.cycle().isEmpty()) {
      throw DiagnosticsException.error(
          "rollout-order",
          "A rollout cannot be ordered",
          "These wait for each other: " + graph.cycle(),
          null);
    }
    return graph.order(rolling::get);
  }
}
