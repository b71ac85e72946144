package dev.sutler.language.scope;

import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Value;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Computes local values when they are first needed, and remembers each outcome. Thread-safe. */
final class LocalValues {
  private record Key(ModuleInstance module, Referent local) {}

  private final DependencyGraph graph;
  private final Map<Key, Supplier<Value>> independent;
  private final Map<Key, Supplier<Value>> fromResources = new ConcurrentHashMap<>();

  LocalValues(DependencyGraph graph) {
    this(graph, new ConcurrentHashMap<>());
  }

  private LocalValues(DependencyGraph graph, Map<Key, Supplier<Value>> independent) {
    this.graph = graph;
    this.independent = independent;
  }

  /** A memory that shares with this one only what no resource went into. */
  LocalValues withoutResources() {
    return new LocalValues(graph, independent);
  }

  /**
   * The locals that this one needs are computed first, so evaluating one never recurses into
   * another.
   */
  Value get(ModuleInstance module, Referent.Local local, Function<Referent.Local, Value> compute) {
    Node wanted = new Node(module.path(), local);
    if (isMissing(module, wanted)) {
      for (Node node :
          DepthFirstWalk.acyclic(
              wanted,
              from ->
                  graph.dependenciesOf(from).stream()
                      .filter(to -> isMissing(module, to))
                      .toList())) {
        // If two threads race, the first outcome stands, so all see the same uuid().
        memoryOf(node)
            .putIfAbsent(
                new Key(module, node.referent()),
                outcome(() -> compute.apply((Referent.Local) node.referent())));
      }
    }
    return Objects.requireNonNull(memoryOf(wanted).get(new Key(module, local))).get();
  }

  private boolean isMissing(ModuleInstance module, Node node) {
    return node.referent() instanceof Referent.Local
        && !memoryOf(node).containsKey(new Key(module, node.referent()));
  }

  private Map<Key, Supplier<Value>> memoryOf(Node node) {
    return graph.needsResources(node) ? fromResources : independent;
  }

  private static Supplier<Value> outcome(Supplier<Value> computation) {
    try {
      Value value = computation.get();
      return () -> value;
    } catch (DiagnosticsException e) {
      return () -> {
        throw new DiagnosticsException(e.diagnostics());
      };
    }
  }
}
