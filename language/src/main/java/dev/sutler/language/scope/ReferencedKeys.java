package dev.sutler.language.scope;

import dev.sutler.language.address.InstanceKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Which instances of a resource each declaration names by a literal key. {@link InstanceKey#NONE}
 * stands for the resource as a whole.
 */
final class ReferencedKeys {
  private record Edge(Node from, Node to) {}

  private final Map<Edge, Set<InstanceKey>> keys = new HashMap<>();

  void add(Node from, Reference reference, Node to) {
    if (reference.referent() instanceof Referent.Resource) {
      keys.computeIfAbsent(new Edge(from, to), edge -> new HashSet<>()).add(reference.key());
    }
  }

  /**
   * A dependency that no expression spells out, as a module's on its resources, is on the whole.
   */
  Set<InstanceKey> of(Node from, Node to) {
    return Set.copyOf(keys.getOrDefault(new Edge(from, to), Set.of(InstanceKey.NONE)));
  }

  boolean has(Node from, Node to) {
    return keys.containsKey(new Edge(from, to));
  }
}
