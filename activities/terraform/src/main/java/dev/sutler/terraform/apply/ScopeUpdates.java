package dev.sutler.terraform.apply;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.terraform.graph.InstanceGroups;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.RolloutMembers;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.state.Instance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts saved instances into the scope when a group of instances begins its work, by which time all
 * that the group refers to has ended. Each put makes the scope evaluate afresh, which would take
 * quadratic time while one large block reads {@code x[0]} and the rest of {@code x} is being made.
 * Thread-safe.
 */
final class ScopeUpdates {
  private record Work(BlockAddress block, InstanceKey group, Operation.Kind kind, int batch) {}

  private final RunScope scope;
  private final InstanceGroups groups;
  private final List<Instance> waiting = new ArrayList<>();
  private final Set<Work> begun = new HashSet<>();

  /** Each batch of a rollout begins anew, and reads what its own earlier tasks have made. */
  private final Map<InstanceAddress, Integer> batches = new HashMap<>();

  ScopeUpdates(RunScope scope, InstanceGroups groups, Plan plan) {
    this.scope = scope;
    this.groups = groups;
    RolloutMembers members = new RolloutMembers(plan);
    List<Operation> operations = plan.operations();
    for (int number = 0; number < operations.size(); number++) {
      InstanceAddress address = operations.get(number).address();
      members.of(number).ifPresent(position -> batches.put(address, position.batch()));
    }
  }

  /** Steps that name their own block see each of its instances at once. */
  synchronized void add(Instance instance) {
    if (groups.namesItself(instance.address().block())) {
      scope.put(instance);
    } else {
      waiting.add(instance);
    }
  }

  /** To be called before anything is evaluated for an operation. */
  synchronized void before(Operation.Kind kind, InstanceAddress address) {
    if (begun.add(
        new Work(address.block(), groups.of(address), kind, batches.getOrDefault(address, -1)))) {
      flush();
    }
  }

  synchronized void flush() {
    waiting.forEach(scope::put);
    waiting.clear();
  }
}
