package dev.sutler.terraform.graph;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.RolloutMembers;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.scope.TopologicalOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The replacements whose destroy can wait until just before their create, so that a block is
 * replaced a few instances at a time. That is so unless other work has to come between the two.
 * Operations are numbered through all the tasks. Immutable.
 */
public final class Replacements {
  /** For a run that destroys a block's old instances before it creates any. */
  public static final Replacements NONE = new Replacements(List.of(), List.of());

  private record Numbered(int number, int task) {}

  private final List<Task> tasks;
  private final List<List<Integer>> dependents = new ArrayList<>();
  private final Map<Integer, Integer> destroys = new HashMap<>();
  private final Map<Integer, Integer> creates = new HashMap<>();

  /** The empty tasks that stand for the work of rollouts, to which no edge leads. */
  private final Set<Integer> entries;

  public Replacements(Plan plan) {
    this(plan.tasks(), plan.rollouts());
  }

  private Replacements(List<Task> tasks, List<PlannedRollout> rollouts) {
    this.tasks = tasks;
    this.entries = rollouts.stream().map(PlannedRollout::entryTask).collect(Collectors.toSet());
    Map<InstanceAddress, Numbered> destroyed = new HashMap<>();
    Map<Numbered, Numbered> createAfter = new HashMap<>();
    Map<Integer, Set<Integer>> builds = new HashMap<>();

    int number = 0;
    for (int index = 0; index < tasks.size(); index++) {
      dependents.add(new ArrayList<>());
      for (int earlier : tasks.get(index).waitsFor()) {
        dependents.get(earlier).add(index);
      }
      for (Operation operation : tasks.get(index).operations()) {
        Numbered here = new Numbered(number++, index);
        Numbered destroy = destroyed.get(operation.address());
        if (operation.kind() == Operation.Kind.DESTROY) {
          // A deposed object at the same address comes after the current one.
          destroyed.putIfAbsent(operation.address(), here);
        } else if (operation.kind() == Operation.Kind.CREATE
            && operation.deposes() == null
            && destroy != null) {
          createAfter.put(destroy, here);
          builds.computeIfAbsent(destroy.task(), first -> new HashSet<>()).add(index);
        }
      }
    }

    builds.entrySet().removeIf(block -> isAwaited(block.getKey(), block.getValue()));
    createAfter.forEach(
        (destroy, create) -> {
          if (builds.containsKey(destroy.task())) {
            destroys.put(create.number(), destroy.number());
            creates.put(destroy.number(), create.number());
          }
        });
  }

  /** Only those within the batches of rollouts. */
  public static Replacements inRolloutsOf(Plan plan) {
    if (plan.rollouts().isEmpty()) {
      return NONE;
    }
    RolloutMembers members = new RolloutMembers(plan);
    Replacements all = new Replacements(plan);
    all.destroys.keySet().removeIf(create -> members.of(create).isEmpty());
    all.creates.values().removeIf(create -> members.of(create).isEmpty());
    return all;
  }

  /** The destroy that goes just before this create. */
  public Optional<Integer> destroyBefore(int create) {
    return Optional.ofNullable(destroys.get(create));
  }

  /** The create that this destroy waits to go with. */
  public Optional<Integer> createAfter(int destroy) {
    return Optional.ofNullable(creates.get(destroy));
  }

  /** Whether any work needs the destroys and would not wait for the creates. */
  private boolean isAwaited(int destroy, Set<Integer> builds) {
    Set<Integer> afterBuilds = new TopologicalOrder<>(builds, dependents::get).sorted();
    return new TopologicalOrder<>(
            dependents.get(destroy),
            task -> afterBuilds.contains(task) ? List.<Integer>of() : dependents.get(task))
        .sorted().stream()
            .filter(task -> !afterBuilds.contains(task))
            .anyMatch(task -> entries.contains(task) || isOtherWork(tasks.get(task), destroy));
  }

  /** Other instances of the same block do not need the old ones gone. */
  private boolean isOtherWork(Task task, int destroy) {
    return !task.operations().isEmpty() && !task.block().equals(tasks.get(destroy).block());
  }
}
