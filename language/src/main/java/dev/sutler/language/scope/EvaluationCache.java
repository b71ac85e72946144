package dev.sutler.language.scope;

import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Computes each thing once, when it is first needed, and remembers the outcome. Thread-safe. */
final class EvaluationCache {
  /**
   * A node in one instance of its module.
   *
   * @param outputs for a module call, those of its outputs that are wanted
   */
  record Key(ModuleInstance module, Referent referent, List<String> outputs) {
    Key(ModuleInstance module, Referent referent) {
      this(module, referent, List.of());
    }

    Node node() {
      return new Node(module.path(), referent);
    }
  }

  /** How things are computed. */
  interface Computation {
    /** What computing it will ask for, as far as that can be told from what is known. */
    List<Key> needs(Key key);

    Object compute(Key key);
  }

  private final DependencyGraph graph;
  private final Map<Key, Supplier<Object>> independent;
  private final Map<Key, Supplier<Object>> fromResources = new ConcurrentHashMap<>();

  EvaluationCache(DependencyGraph graph) {
    this(graph, new ConcurrentHashMap<>());
  }

  private EvaluationCache(DependencyGraph graph, Map<Key, Supplier<Object>> independent) {
    this.graph = graph;
    this.independent = independent;
  }

  /** A cache that shares with this one only what no resource went into. */
  EvaluationCache withoutResources() {
    return new EvaluationCache(graph, independent);
  }

  boolean has(Key key) {
    return independent.containsKey(key) || fromResources.containsKey(key);
  }

  /** What it needs is computed first, so that a chain of any length takes no deep stack. */
  <T> T get(Key wanted, Class<T> type, Computation computation) {
    Deque<Key> pending = new ArrayDeque<>(List.of(wanted));
    while (!pending.isEmpty()) {
      Key key = pending.element();
      if (has(key)) {
        pending.pop();
        continue;
      }
      List<Key> missing = computation.needs(key).stream().filter(need -> !has(need)).toList();
      missing.forEach(pending::push);
      if (missing.isEmpty()) {
        // If two threads race, the first outcome stands, so all see the same uuid().
        (graph.needsResources(key.node()) ? fromResources : independent)
            .putIfAbsent(key, outcome(() -> computation.compute(key)));
      }
    }
    return type.cast(
        Objects.requireNonNull(independent.getOrDefault(wanted, fromResources.get(wanted))).get());
  }

  private static Supplier<Object> outcome(Supplier<Object> computation) {
    try {
      Object value = computation.get();
      return () -> value;
    } catch (DiagnosticsException e) {
      return () -> {
        throw new DiagnosticsException(e.diagnostics());
      };
    }
  }
}
