package dev.sutler.terraform.graph;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.rollout.Member;
import dev.sutler.terraform.scope.TopologicalOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the operations that one operation needs by {@link Task#perModule}, {@link Task#perInstance}
 * and {@link Task#perMember}. No workflow knows of these, so that an outline does not grow with the
 * number of instances. Operations are numbered through all the tasks. Immutable.
 */
public final class Prerequisites {
  private record InModule(int task, ModuleInstance module) {}

  private record AtAddress(int task, InstanceAddress address) {}

  private record OfMember(int task, Member member) {}

  /** A task that has been reached, and its operations that are needed. */
  private record Reached(int task, List<Integer> operations) {}

  private final List<Task> tasks;
  private final List<AtAddress> operations = new ArrayList<>();
  private final Map<InModule, List<Integer>> byModule = new HashMap<>();
  private final Map<AtAddress, List<Integer>> byAddress = new HashMap<>();
  private final Map<OfMember, List<Integer>> byMember = new HashMap<>();

  public Prerequisites(List<Task> tasks) {
    this.tasks = List.copyOf(tasks);
    for (int task = 0; task < tasks.size(); task++) {
      for (Operation operation : tasks.get(task).operations()) {
        AtAddress place = new AtAddress(task, operation.address());
        byAddress.computeIfAbsent(place, first -> new ArrayList<>()).add(operations.size());
        byModule
            .computeIfAbsent(
                new InModule(task, operation.address().module()), first -> new ArrayList<>())
            .add(operations.size());
        byMember
            .computeIfAbsent(
                new OfMember(task, Member.of(operation.address())), first -> new ArrayList<>())
            .add(operations.size());
        operations.add(place);
      }
    }
  }

  /** The numbers of the operations that must have succeeded. They end before its task begins. */
  public List<Integer> of(int number) {
    AtAddress operation = operations.get(number);
    // The need passes through a task that has nothing to do here.
    TopologicalOrder<Reached> reached =
        new TopologicalOrder<>(
            List.of(new Reached(operation.task(), List.of())),
            from ->
                from.operations().isEmpty() ? before(from.task(), operation.address()) : List.of());
    return reached.sorted().stream().flatMap(task -> task.operations().stream()).toList();
  }

  private List<Reached> before(int task, InstanceAddress address) {
    List<Reached> reached = new ArrayList<>();
    for (int earlier : tasks.get(task).perModule()) {
      InModule place = new InModule(earlier, address.module());
      reached.add(new Reached(earlier, byModule.getOrDefault(place, List.of())));
    }
    for (int earlier : tasks.get(task).perInstance()) {
      AtAddress place = new AtAddress(earlier, address);
      reached.add(new Reached(earlier, byAddress.getOrDefault(place, List.of())));
    }
    for (int earlier : tasks.get(task).perMember()) {
      OfMember place = new OfMember(earlier, Member.of(address));
      reached.add(new Reached(earlier, byMember.getOrDefault(place, List.of())));
    }
    return reached;
  }
}
