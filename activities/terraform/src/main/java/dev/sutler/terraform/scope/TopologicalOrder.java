package dev.sutler.terraform.scope;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sorts the nodes of a graph so that each comes after those that it waits for, in linear time. */
public final class TopologicalOrder<T> {
  private final Set<T> sorted = new LinkedHashSet<>();
  private List<T> cycle = List.of();

  /** An edge that would close a cycle is left unheeded. Deep graphs need no deep stack. */
  public TopologicalOrder(Collection<T> nodes, Function<T, ? extends Collection<T>> waitsFor) {
    Deque<T> path = new ArrayDeque<>();
    Map<T, Iterator<T>> open = new HashMap<>();
    Consumer<T> enter =
        node -> {
          path.addLast(node);
          open.put(node, waitsFor.apply(node).iterator());
        };
    for (T root : nodes) {
      if (!sorted.contains(root)) {
        enter.accept(root);
      }
      while (!path.isEmpty()) {
        Iterator<T> rest = Objects.requireNonNull(open.get(path.getLast()));
        if (!rest.hasNext()) {
          open.remove(path.getLast());
          sorted.add(path.removeLast());
          continue;
        }
        T next = rest.next();
        if (!open.containsKey(next) && !sorted.contains(next)) {
          enter.accept(next);
        } else if (open.containsKey(next) && cycle.isEmpty()) {
          cycle = path.stream().dropWhile(node -> !node.equals(next)).toList();
        }
      }
    }
  }

  /** The given nodes and all that they wait for, directly or not. */
  public Set<T> sorted() {
    return sorted;
  }

  /** The nodes of the first cycle met, or none. */
  public List<T> cycle() {
    return cycle;
  }
}
