package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ModulePath;
import dev.sutler.terraform.graph.TaskList.Edge;
import dev.sutler.terraform.graph.TaskList.Need;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.scope.TopologicalOrder;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Orders operations into tasks.
 *
 * <p>Work goes in three stages, and no edge leads back to an earlier one: destroys, dependents
 * first; creates and updates, dependencies first; and the destroys of blocks with {@code
 * create_before_destroy}, once all that used them has moved on. Every block has a node in each
 * stage that concerns it, so that order passes through unchanged blocks without an edge for every
 * pair. A block is built and checked in its {@link InstanceGroups}.
 */
public final class WorkGraph {
  private enum Part {
    DESTROY,
    /** Updates of instances that are also repaired, which come first. */
    PREPARE,
    BUILD,
    /** Conditions, which all that depends on the group waits for. */
    CHECK,
    /** All the block's groups are built and checked. */
    READY,
    /** The block and all its dependents are built. */
    SETTLED
  }

  private record Place(BlockAddress block, Part part, InstanceKey group) {
    Place(BlockAddress block, Part part) {
      this(block, part, InstanceKey.NONE);
    }
  }

  private final ValidatedConfiguration validated;
  private final BlockRelations relations;
  private final InstanceGroups groups;
  private final Map<Place, List<Operation>> work = new HashMap<>();
  private final Map<ModulePath, Set<ModuleInstance>> busyModules = new HashMap<>();
  private final Map<BlockAddress, Set<InstanceAddress>> busyInstances = new HashMap<>();

  public WorkGraph(
      ValidatedConfiguration validated, BlockRelations relations, List<Operation> operations) {
    this.validated = validated;
    this.relations = relations;
    this.groups = new InstanceGroups(validated, operations);
    Set<String> repaired =
        operations.stream()
            .filter(Operation::revisits)
            .map(Operation::instanceId)
            .collect(Collectors.toSet());
    for (Operation operation : operations) {
      InstanceAddress address = operation.address();
      BlockAddress block = address.block();
      Place build = new Place(block, Part.BUILD, groups.of(address));
      Place place =
          switch (operation.kind()) {
            case DESTROY, DISCARD -> new Place(block, Part.DESTROY);
            case UPDATE ->
                repaired.contains(operation.instanceId()) ? new Place(block, Part.PREPARE) : build;
            case CREATE, REPAIR, RERUN, READ -> build;
            case CHECK -> new Place(block, Part.CHECK, build.group());
          };
      work.computeIfAbsent(place, first -> new ArrayList<>()).add(operation);
      busyModules.computeIfAbsent(block.module(), first -> new HashSet<>()).add(address.module());
      busyInstances.computeIfAbsent(block, first -> new HashSet<>()).add(address);
    }
  }

  public List<Task> tasks() {
    List<Place> busy =
        work.keySet().stream()
            .sorted(
                Comparator.comparing(Place::part)
                    .thenComparing(Place::block)
                    .thenComparing(Place::group))
            .toList();
    Map<Place, List<Edge<Place>>> edges = new HashMap<>();
    TopologicalOrder<Place> ordering =
        new TopologicalOrder<>(
            busy,
            place ->
                edges.computeIfAbsent(place, this::waitsFor).stream().map(Edge::node).toList());
    TaskList<Place> tasks = new TaskList<>();
    for (Place place : ordering.sorted()) {
      tasks.add(
          place,
          place.block(),
          work.getOrDefault(place, List.of()),
          edges.getOrDefault(place, List.of()));
    }
    return tasks.toList();
  }

  private List<Edge<Place>> waitsFor(Place place) {
    BlockAddress block = place.block();
    return switch (place.part()) {
      case DESTROY -> beforeDestroying(block);
      case PREPARE -> beforePreparing(block);
      case BUILD -> beforeBuilding(place);
      case CHECK ->
          List.of(
              new Edge<>(
                  new Place(block, Part.BUILD, place.group()),
                  work.containsKey(place) ? perInstance(block) : Need.ALL));
      case READY -> readinessOf(block, groups.in(block));
      case SETTLED -> {
        List<Edge<Place>> earlier = settlingOfDependents(block);
        if (!groups.in(block).isEmpty()) {
          earlier.add(all(new Place(block, Part.READY)));
        }
        yield earlier;
      }
    };
  }

  private List<Edge<Place>> beforeDestroying(BlockAddress block) {
    List<Edge<Place>> earlier = new ArrayList<>();
    relations.destroyedBefore(block).forEach(dependent -> earlier.add(destroyOf(dependent, block)));
    if (relations.createsBeforeDestroying(block) && destroys(block)) {
      earlier.add(all(new Place(block, Part.PREPARE)));
      workOf(block, groups.in(block))
          .forEach(own -> earlier.add(new Edge<>(own, perInstance(block))));
      earlier.addAll(settlingOfDependents(block));
      for (BlockAddress dependency : relations.dependenciesOf(block)) {
        earlier.add(all(new Place(dependency, Part.PREPARE)));
        groups
            .in(dependency)
            .forEach(group -> earlier.add(all(new Place(dependency, Part.BUILD, group))));
      }
    }
    return earlier;
  }

  private List<Edge<Place>> beforePreparing(BlockAddress block) {
    List<Edge<Place>> earlier = new ArrayList<>();
    validated
        .graph()
        .instanceDependencies(block)
        .forEach(
            (dependency, keys) ->
                keys.forEach(key -> earlier.addAll(referenceTo(dependency, key))));
    if (workOf(block, groups.in(block)).anyMatch(place -> place.part() == Part.BUILD)) {
      // The build waits for the block's own destroys itself, and on other terms.
      destroyedInTheWayOf(block)
          .filter(other -> !other.equals(block) || work.containsKey(new Place(block, Part.PREPARE)))
          .forEach(other -> earlier.add(destroyOf(other, block)));
    }
    return earlier;
  }

  private List<Edge<Place>> beforeBuilding(Place place) {
    BlockAddress block = place.block();
    List<Edge<Place>> earlier = new ArrayList<>();
    earlier.add(new Edge<>(new Place(block, Part.PREPARE), perModule(block, block)));
    if (work.containsKey(place) && !relations.createsBeforeDestroying(block) && destroys(block)) {
      // One instance that cannot be destroyed must not keep its destroyed siblings from coming
      // back.
      earlier.add(new Edge<>(new Place(block, Part.DESTROY), Need.NOTHING));
    }
    List<InstanceKey> leading = groups.leading(block);
    if (!leading.contains(place.group())) {
      workOf(block, leading)
          .forEach(sibling -> earlier.add(new Edge<>(sibling, perModule(block, block))));
    }
    return earlier;
  }

  private List<Edge<Place>> referenceTo(BlockAddress block, InstanceKey key) {
    Collection<InstanceKey> awaited = groups.awaited(block, key);
    return awaited.size() == groups.in(block).size()
        ? List.of(all(new Place(block, Part.READY)))
        : readinessOf(block, awaited);
  }

  /** Order passes through a block even when none of its groups is waited for. */
  private static List<Edge<Place>> readinessOf(BlockAddress block, Collection<InstanceKey> chosen) {
    return chosen.isEmpty()
        ? List.of(all(new Place(block, Part.PREPARE)))
        : chosen.stream().map(group -> all(new Place(block, Part.CHECK, group))).toList();
  }

  private List<Edge<Place>> settlingOfDependents(BlockAddress block) {
    return relations.dependentsOf(block).stream()
        .map(dependent -> all(new Place(dependent, Part.SETTLED)))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** The block itself, its dependents, and what it needs or used to need. */
  private Stream<BlockAddress> destroyedInTheWayOf(BlockAddress block) {
    Stream<BlockAddress> needed = relations.dependenciesOf(block).stream().filter(this::destroys);
    return Stream.of(Stream.of(block), relations.destroyedBefore(block).stream(), needed)
        .flatMap(blocks -> blocks)
        .filter(other -> !relations.createsBeforeDestroying(other));
  }

  private Stream<Place> workOf(BlockAddress block, Collection<InstanceKey> chosen) {
    return chosen.stream()
        .flatMap(
            group ->
                Stream.of(new Place(block, Part.BUILD, group), new Place(block, Part.CHECK, group)))
        .filter(work::containsKey);
  }

  private boolean destroys(BlockAddress block) {
    return work.containsKey(new Place(block, Part.DESTROY));
  }

  private Edge<Place> destroyOf(BlockAddress block, BlockAddress waiting) {
    return new Edge<>(new Place(block, Part.DESTROY), perModule(block, waiting));
  }

  private Need perModule(BlockAddress block, BlockAddress waiting) {
    return block.module().equals(waiting.module())
            && busyModules.getOrDefault(block.module(), Set.of()).size() > 1
        ? Need.SAME_MODULE
        : Need.ALL;
  }

  private Need perInstance(BlockAddress block) {
    return busyInstances.getOrDefault(block, Set.of()).size() > 1 ? Need.SAME_INSTANCE : Need.ALL;
  }

  private static Edge<Place> all(Place place) {
    return new Edge<>(place, Need.ALL);
  }
}
