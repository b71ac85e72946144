package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.rollout.Rollout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The order of a plan's operations, in batches where rollouts govern them.
 *
 * <p>A rollout that cannot be ordered is refused, unless it has just one batch. Then it holds
 * nothing back, so its work is ordered like any other.
 */
public record WorkOrder(List<Task> tasks, List<PlannedRollout> rollouts) {

  /**
   * Orders the work, and adds its warnings to the diagnostics.
   *
   * @throws DiagnosticsException if a rollout cannot be ordered
   */
  public static WorkOrder of(PlannedWork planned, List<Rollout> rollouts, Diagnostics diagnostics) {
    List<RolloutWork> rolling = new ArrayList<>();
    rollouts.stream()
        .map(rollout -> new RolloutWork(rollout, planned))
        .filter(work -> !work.batches().isEmpty())
        .forEach(rolling::add);
    Optional<WorkOrder> order;
    do {
      order = attempt(planned, rolling, diagnostics);
    } while (order.isEmpty());
    return order.get();
  }

  /** Nothing if it had to take a rollout of one batch out of {@code rolling}. */
  private static Optional<WorkOrder> attempt(
      PlannedWork planned, List<RolloutWork> rolling, Diagnostics diagnostics) {
    Set<BlockAddress> blocks =
        rolling.stream().flatMap(work -> work.blocks().stream()).collect(Collectors.toSet());
    Map<RolloutWork, Set<BatchTasks.Slice>> needs = new HashMap<>();
    Set<RolloutWork> needless = new HashSet<>();
    Diagnostics findings = new Diagnostics();
    for (RolloutWork work : rolling) {
      Diagnostics own = new Diagnostics();
      needs.put(work, MemberNeeds.check(work, planned, own));
      OutsideDependents.check(work, planned, blocks, own);
      if (own.hasErrors() && work.batches().size() == 1) {
        needless.add(work);
      }
      findings.addAll(own.toList());
    }
    if (rolling.removeAll(needless)) {
      return Optional.empty();
    }

    WorkGraph graph =
        new WorkGraph(planned.validated(), planned.relations(), planned.operations(), rolling);
    List<BlockAddress> cycle = graph.cycle();
    if (!cycle.isEmpty()) {
      List<RolloutWork> caught =
          rolling.stream().filter(work -> !Collections.disjoint(work.blocks(), cycle)).toList();
      if (rolling.removeIf(work -> work.batches().size() == 1 && caught.contains(work))) {
        return Optional.empty();
      }
      throw new DiagnosticsException(RolloutCycles.explain(cycle, caught, planned));
    }
    diagnostics.addAll(findings.toList());
    diagnostics.throwIfErrors();
    return Optional.of(
        graph.order(
            work -> new BatchTasks(work, needs.getOrDefault(work, Set.of()), planned.relations())));
  }
}
