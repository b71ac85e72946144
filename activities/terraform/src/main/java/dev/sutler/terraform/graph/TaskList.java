package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** Numbers the nodes of a graph as tasks, and drops those that turn out to order nothing. */
final class TaskList<N> {

  /** What must have succeeded of an earlier node, from the most to the least. */
  enum Need {
    ALL,
    SAME_MODULE,
    SAME_INSTANCE,
    NOTHING
  }

  /** A wait for an earlier node to end. */
  record Edge<N>(N node, Need need) {}

  /**
   * The tasks that stand for a node. A task may leave operations out and still succeed.
   *
   * @param complete succeeds only if nothing had to be left out
   * @param divisible false if the node only stands for the success of others
   */
  private record Indexes(int own, int complete, boolean divisible) {}

  private final List<Task> tasks = new ArrayList<>();
  private final Map<N, Indexes> indexes = new HashMap<>();

  /** Adds a node after those that it waits for. Edges to nodes not yet added are left unheeded. */
  void add(N node, BlockAddress block, List<Operation> operations, List<Edge<N>> edges) {
    SortedMap<Integer, Need> needs = new TreeMap<>();
    SortedMap<Integer, Need> completion = new TreeMap<>();
    for (Edge<N> edge : edges) {
      Indexes earlier = indexes.get(edge.node());
      if (earlier == null) {
        continue;
      }
      Need need = earlier.divisible() ? edge.need() : Need.ALL;
      needs.merge(
          need == Need.ALL ? earlier.complete() : earlier.own(),
          need,
          (one, other) -> one.compareTo(other) < 0 ? one : other);
      if (need == Need.SAME_MODULE || need == Need.SAME_INSTANCE) {
        completion.put(earlier.complete(), Need.ALL);
      }
    }
    if (!operations.isEmpty() || !needs.isEmpty()) {
      int own = append(block, operations, needs);
      boolean divisible = !operations.isEmpty() || !completion.isEmpty();
      completion.put(own, Need.ALL);
      indexes.put(node, new Indexes(own, append(block, List.of(), completion), divisible));
    }
  }

  /** Adds a node that stands for a rollout: its batches, between two empty tasks. */
  PlannedRollout addRollout(N node, BlockAddress block, BatchTasks batches, List<Edge<N>> edges) {
    List<Integer> needs =
        edges.stream()
            .map(edge -> indexes.get(edge.node()))
            .filter(Objects::nonNull)
            .map(Indexes::complete)
            .distinct()
            .sorted()
            .toList();
    tasks.add(waiting(block, needs));
    PlannedRollout rollout = batches.layOut(tasks.size(), tasks::add);
    tasks.add(waiting(block, List.of(rollout.entryTask())));
    indexes.put(node, new Indexes(rollout.exitTask(), rollout.exitTask(), false));
    return rollout;
  }

  private static Task waiting(BlockAddress block, List<Integer> needs) {
    return new Task(block, List.of(), needs, List.of(), List.of(), List.of(), List.of());
  }

  List<Task> toList() {
    return List.copyOf(tasks);
  }

  private int append(
      BlockAddress block, List<Operation> operations, SortedMap<Integer, Need> needs) {
    if (operations.isEmpty() && needs.size() == 1 && needs.containsValue(Need.ALL)) {
      return needs.firstKey();
    }
    tasks.add(
        new Task(
            block,
            operations,
            List.copyOf(needs.keySet()),
            having(Need.NOTHING, needs),
            having(Need.SAME_MODULE, needs),
            having(Need.SAME_INSTANCE, needs),
            List.of()));
    return tasks.size() - 1;
  }

  private static List<Integer> having(Need need, SortedMap<Integer, Need> needs) {
    return needs.keySet().stream().filter(index -> needs.get(index) == need).toList();
  }
}
