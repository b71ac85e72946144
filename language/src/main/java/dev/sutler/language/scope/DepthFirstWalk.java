package dev.sutler.language.scope;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Walks a graph with a stack of its own, so that a chain may be of any length. */
final class DepthFirstWalk {
  private record Frame(Node node, Iterator<Node> pending) {}

  private final Function<Node, Collection<Node>> dependencies;
  private final Consumer<List<Node>> onCycle;
  private final Set<Node> finished = new LinkedHashSet<>();

  /** {@code onCycle} is given the members of a cycle, each of which depends on the next. */
  DepthFirstWalk(Function<Node, Collection<Node>> dependencies, Consumer<List<Node>> onCycle) {
    this.dependencies = dependencies;
    this.onCycle = onCycle;
  }

  /**
   * All that can be reached from a node of an acyclic graph, dependencies first and the node last.
   */
  static List<Node> acyclic(Node start, Function<Node, Collection<Node>> dependencies) {
    return new DepthFirstWalk(
            dependencies,
            cycle -> {
              throw new IllegalStateException("Unexpected cycle: " + cycle);
            })
        .from(List.of(start));
  }

  /** All that can be reached from the nodes, each after its dependencies. */
  List<Node> from(Collection<Node> starts) {
    starts.stream().filter(start -> !finished.contains(start)).forEachOrdered(this::walk);
    return List.copyOf(finished);
  }

  private void walk(Node start) {
    Deque<Frame> path = new ArrayDeque<>();
    Set<Node> onPath = new LinkedHashSet<>();
    Set<Node> inKnownCycle = new HashSet<>();
    onPath.add(start);
    path.push(new Frame(start, dependencies.apply(start).iterator()));
    while (!path.isEmpty()) {
      Frame frame = path.element();
      if (!frame.pending().hasNext()) {
        finished.add(frame.node());
        onPath.remove(path.pop().node());
        continue;
      }
      Node next = frame.pending().next();
      if (finished.contains(next)) {
        continue;
      }
      if (onPath.add(next)) {
        path.push(new Frame(next, dependencies.apply(next).iterator()));
      } else if (!inKnownCycle.contains(next)) {
        List<Node> cycle = onPath.stream().dropWhile(node -> !node.equals(next)).toList();
        inKnownCycle.addAll(cycle);
        onCycle.accept(cycle);
      }
    }
  }
}
