package dev.sutler.language.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What depends on what in a configuration whose references are all sound. A resource depends on
 * what its arguments, connection and provisioners refer to, destroy hooks included. Immutable.
 */
public final class DependencyGraph {
  private final Configuration configuration;
  private final Map<Node, Map<Node, SourceRange>> edges;
  private final ReferencedKeys keys = new ReferencedKeys();
  private final List<Diagnostic> warnings;
  private final List<Node> order;
  private final Set<Node> needingResources = new HashSet<>();

  private DependencyGraph(Configuration configuration) {
    this.configuration = configuration;
    Diagnostics diagnostics = new Diagnostics();
    edges = ModuleEdges.of(configuration, keys, diagnostics);
    order =
        new DepthFirstWalk(this::dependenciesOf, members -> diagnostics.add(cycle(members)))
            .from(edges.keySet());
    diagnostics.throwIfErrors();
    warnings = diagnostics.toList();
    for (Node node : order) {
      if (node.resource().isPresent()
          || dependenciesOf(node).stream().anyMatch(needingResources::contains)) {
        needingResources.add(node);
      }
    }
  }

  /**
   * Checks every reference and orders the declarations.
   *
   * @throws DiagnosticsException with the references that are undeclared or out of place, and the
   *     cycles
   */
  public static DependencyGraph of(Configuration configuration) {
    return new DependencyGraph(configuration);
  }

  public Configuration configuration() {
    return configuration;
  }

  /** The uses of what is deprecated. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  /** Every declaration after those it depends on, and otherwise in the order written. */
  public List<Node> order() {
    return order;
  }

  /** The resources among {@link #order}. */
  public List<ResourceConfig> resourceOrder() {
    return order.stream()
        .flatMap(node -> node.resource().flatMap(configuration::resource).stream())
        .toList();
  }

  /** What a declaration itself refers to. */
  public Set<Node> dependenciesOf(Node node) {
    return Collections.unmodifiableSet(referencesOf(node).keySet());
  }

  /**
   * The instances that a declaration names of a resource that it refers to, with {@link
   * InstanceKey#NONE} for the whole. A resource refers to itself only from its steps.
   */
  public Set<InstanceKey> keysNamed(Node node, Node resource) {
    return keys.of(node, resource);
  }

  /** Whether a resource's steps refer to it by its name. */
  public boolean namesItself(BlockAddress resource) {
    return keys.has(Node.of(resource), Node.of(resource));
  }

  /** {@link #directResourceDependencies}, each with the {@link #keysNamed} on the way to it. */
  public SortedMap<BlockAddress, SortedSet<InstanceKey>> instanceDependencies(
      BlockAddress resource) {
    Node start = Node.of(resource);
    SortedMap<BlockAddress, SortedSet<InstanceKey>> found = new TreeMap<>();
    List<Node> referrers =
        Stream.concat(
                Stream.of(start),
                nearestBefore(start).filter(node -> node.storedResource().isEmpty()))
            .toList();
    for (Node referrer : referrers) {
      for (Node target : dependenciesOf(referrer)) {
        target
            .storedResource()
            .ifPresent(
                block ->
                    found
                        .computeIfAbsent(block, first -> new TreeSet<>())
                        .addAll(keysNamed(referrer, target)));
      }
    }
    return found;
  }

  /** The resources that this one refers to with no other resource in between. */
  public SortedSet<BlockAddress> directResourceDependencies(BlockAddress resource) {
    return resourcesBefore(Node.of(resource));
  }

  /**
   * The managed resources and data sources that go into a declaration, with no other in between.
   */
  public SortedSet<BlockAddress> resourcesBefore(Node start) {
    return nearestBefore(start)
        .flatMap(node -> node.storedResource().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * The managed resources whose changes a data source waits for even when its arguments are known:
   * those that it names itself, and all that lies behind its own or its modules' depends_on. With
   * conditions, it waits for all that goes into it.
   */
  public Set<BlockAddress> awaitedBy(ResourceConfig data) {
    Node itself = Node.of(data.address());
    List<Node> starts = new ArrayList<>(dependsOn(itself.module(), data.dependsOn()));
    for (ModulePath path = itself.module(); !path.isRoot(); path = path.parent()) {
      starts.addAll(dependsOn(path.parent(), configuration.callOf(path).dependsOn()));
    }
    if (!data.lifecycle().preconditions().isEmpty()
        || !data.lifecycle().postconditions().isEmpty()) {
      starts.add(itself);
    }
    return Stream.concat(
            dependenciesOf(itself).stream(),
            starts.stream()
                .flatMap(start -> DepthFirstWalk.acyclic(start, this::dependenciesOf).stream()))
        .flatMap(node -> node.resource().stream())
        .filter(block -> block.mode() == ResourceMode.MANAGED)
        .collect(Collectors.toSet());
  }

  private static List<Node> dependsOn(ModulePath module, List<Expression> listed) {
    return listed.stream()
        .flatMap(entry -> References.in(entry).stream())
        .map(Reference::referent)
        .map(
            referent ->
                new Node(
                    module,
                    referent instanceof Referent.CallOutput output
                        ? new Referent.Call(output.call())
                        : referent))
        .toList();
  }

  /**
   * The validations of the variables that go into a resource, from its module and those around it.
   */
  public List<Node> validationsBefore(BlockAddress resource) {
    return nearestBefore(Node.of(resource))
        .filter(node -> node.module().contains(resource.module()))
        .flatMap(
            node ->
                node.referent() instanceof Referent.Variable variable
                    ? Stream.of(new Node(node.module(), new Referent.Validation(variable.name())))
                    : Stream.empty())
        .filter(edges::containsKey)
        .toList();
  }

  /** Whether any resource goes into a declaration, however indirectly. */
  public boolean needsResources(Node node) {
    return needingResources.contains(node);
  }

  private Stream<Node> nearestBefore(Node start) {
    return DepthFirstWalk.acyclic(
            start,
            node ->
                node.equals(start) || node.storedResource().isEmpty()
                    ? dependenciesOf(node)
                    : Set.of())
        .stream()
        .filter(node -> !node.equals(start));
  }

  private Map<Node, SourceRange> referencesOf(Node node) {
    return edges.getOrDefault(node, Map.of());
  }

  private Diagnostic cycle(List<Node> members) {
    Node first = members.get(0);
    String chain =
        members.stream().map(Node::toString).collect(Collectors.joining(" -> ")) + " -> " + first;
    return Diagnostic.error(
        "cycle",
        "Dependency cycle",
        "Each of these needs the next, so none can come first: %s. Remove one of the references."
            .formatted(chain),
        referencesOf(members.get(members.size() - 1)).get(first));
  }
}
