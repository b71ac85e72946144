package dev.sutler.runtime.state;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.runtime.service.InstanceMove;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Carries out moves, so that what depended on an object still does under its new name. */
public final class InstanceMover {
  private final Map<InstanceAddress, InstanceAddress> destinations = new HashMap<>();

  /** The blocks in which each block's instances are afterwards. */
  private final Map<BlockAddress, Set<BlockAddress>> successors = new HashMap<>();

  /** The dependencies that are settled, by the block that has them. */
  private final Map<BlockAddress, Set<BlockAddress>> edges = new HashMap<>();

  private InstanceMover(State state, List<InstanceMove> moves) {
    moves.forEach(move -> destinations.put(move.from(), move.to()));
    for (Instance instance : state.instances()) {
      BlockAddress block = instance.address().block();
      BlockAddress after = destination(instance).block();
      successors.computeIfAbsent(block, key -> new TreeSet<>()).add(after);
      if (block.equals(after)) {
        edgesOf(block).addAll(instance.dependencies());
      }
    }
  }

  /** The state's instances, in the same order, after the moves. */
  public static List<Instance> of(State state, List<InstanceMove> moves) {
    return state.instances().stream().map(new InstanceMover(state, moves)::relocate).toList();
  }

  private Instance relocate(Instance instance) {
    InstanceAddress address = destination(instance);
    BlockAddress block = address.block();
    List<BlockAddress> dependencies = new ArrayList<>();
    for (BlockAddress old : instance.dependencies()) {
      for (BlockAddress next : successors.getOrDefault(old, Set.of(old))) {
        // Joining two blocks can close a circle, in which nothing could be destroyed first.
        if (!dependencies.contains(next)
            && (edgesOf(block).contains(next) || !reaches(next, block))) {
          dependencies.add(next);
          edgesOf(block).add(next);
        }
      }
    }
    return instance.withAddress(address).withOrdering(dependencies, instance.createBeforeDestroy());
  }

  private InstanceAddress destination(Instance instance) {
    return destinations.getOrDefault(instance.address(), instance.address());
  }

  private Set<BlockAddress> edgesOf(BlockAddress block) {
    return edges.computeIfAbsent(block, key -> new HashSet<>());
  }

  private boolean reaches(BlockAddress start, BlockAddress goal) {
    Set<BlockAddress> seen = new HashSet<>(Set.of(start));
    Deque<BlockAddress> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      edgesOf(waiting.pop()).stream().filter(seen::add).forEach(waiting::push);
    }
    return seen.contains(goal);
  }
}
