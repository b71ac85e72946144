package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.terraform.graph.TaskList.Edge;
import dev.sutler.terraform.graph.TaskList.Need;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.scope.TopologicalOrder;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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
 *
 * <p>A rollout is one node, in the second stage, with its destroys inside. So what it depends on is
 * built while its old instances still exist, and is destroyed only after it.
 */
final class WorkGraph {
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
    SETTLED,
    /** The block's dependents are destroyed, as far as they can be before any rollout. */
    CLEARED,
    /** All the batches of a rollout, under its first block. */
    ROLLOUT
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
  private final Map<Place, List<Edge<Place>>> edges = new HashMap<>();
  private final Map<BlockAddress, RolloutWork> rolling = new HashMap<>();
  private final List<Place> rollouts = new ArrayList<>();

  /** The blocks of rollouts that destroy something, in a batch or after the last. */
  private final Set<BlockAddress> retiring = new HashSet<>();

  /** Those and what they depend on, whose destroys cannot come before the rollouts. */
  private final Set<BlockAddress> destroyedLate;

  WorkGraph(
      ValidatedConfiguration validated,
      BlockRelations relations,
      List<Operation> operations,
      Collection<RolloutWork> rollouts) {
    this.validated = validated;
    this.relations = relations;
    this.groups = new InstanceGroups(validated, operations);
    Set<Operation> batched = new HashSet<>();
    for (RolloutWork rollout : rollouts) {
      this.rollouts.add(placeOf(rollout));
      rollout.blocks().forEach(block -> rolling.put(block, rollout));
      rollout.operations().forEach(batched::add);
    }
    Set<Operation> preparing = preparing(operations);
    for (Operation operation : operations) {
      InstanceAddress address = operation.address();
      BlockAddress block = address.block();
      if (operation.removes() && rolling.containsKey(block)) {
        retiring.add(block);
      }
      if (batched.contains(operation)) {
        continue;
      }
      Place place;
      if (operation.removes()) {
        place = new Place(block, Part.DESTROY);
      } else if (preparing.contains(operation)) {
        place = new Place(block, Part.PREPARE);
      } else {
        Part part = operation.kind() == Operation.Kind.CHECK ? Part.CHECK : Part.BUILD;
        place = new Place(block, part, groups.of(address));
      }
      work.computeIfAbsent(place, first -> new ArrayList<>()).add(operation);
      busyModules.computeIfAbsent(block.module(), first -> new HashSet<>()).add(address.module());
      busyInstances.computeIfAbsent(block, first -> new HashSet<>()).add(address);
    }
    this.destroyedLate = relations.withDependencies(retiring);
  }

  /** The updates of instances that also run steps, before which they come. */
  static Set<Operation> preparing(List<Operation> operations) {
    Set<String> withSteps =
        operations.stream()
            .filter(Operation::revisits)
            .map(Operation::instanceId)
            .collect(Collectors.toSet());
    return operations.stream()
        .filter(operation -> operation.kind() == Operation.Kind.UPDATE)
        .filter(operation -> withSteps.contains(operation.instanceId()))
        .collect(Collectors.toSet());
  }

  /**
   * Blocks with work that would have to come both before and after a rollout, which is among them.
   */
  List<BlockAddress> cycle() {
    return new TopologicalOrder<>(rollouts, this::placesBefore)
        .cycle().stream().filter(this::isBusy).map(Place::block).distinct().toList();
  }

  /** For a graph without a {@link #cycle}. */
  WorkOrder order(Function<RolloutWork, BatchTasks> batches) {
    List<Place> busy =
        Stream.concat(work.keySet().stream(), rollouts.stream())
            .sorted(
                Comparator.comparing(Place::part)
                    .thenComparing(Place::block)
                    .thenComparing(Place::group))
            .toList();
    TaskList<Place> tasks = new TaskList<>();
    List<PlannedRollout> planned = new ArrayList<>();
    for (Place place : new TopologicalOrder<>(busy, this::placesBefore).sorted()) {
      BlockAddress block = place.block();
      if (place.part() == Part.ROLLOUT) {
        planned.add(
            tasks.addRollout(place, block, batches.apply(rolloutOf(block)), edgesOf(place)));
      } else {
        tasks.add(place, block, work.getOrDefault(place, List.of()), edgesOf(place));
      }
    }
    return new WorkOrder(tasks.toList(), planned);
  }

  private List<Place> placesBefore(Place place) {
    return edgesOf(place).stream().map(Edge::node).toList();
  }

  private List<Edge<Place>> edgesOf(Place place) {
    // Not computeIfAbsent: a rollout's edges are found by following others.
    List<Edge<Place>> found = edges.get(place);
    if (found == null) {
      found = waitsFor(place);
      edges.put(place, found);
    }
    return found;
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
      case ROLLOUT -> beforeRollingOut(rolloutOf(block));
      case CLEARED ->
          relations.destroyedBefore(block).stream()
              .map(dependent -> clearingOf(dependent, block))
              .toList();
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

  /** The nearest work outside the rollout that any of its blocks waits for. */
  private List<Edge<Place>> beforeRollingOut(RolloutWork rollout) {
    Set<BlockAddress> own = Set.copyOf(rollout.blocks());
    List<Place> needs = new ArrayList<>();
    for (BlockAddress block :
        rollout.operations().map(operation -> operation.address().block()).distinct().toList()) {
      needs.add(new Place(block, Part.PREPARE));
      destroyedInTheWayOf(block).forEach(other -> needs.add(clearingOf(other, block).node()));
    }
    relations.inOrderOfDestruction(rollout.blocks()).stream()
        .filter(dependent -> destroys(dependent) && !destroyedLate.contains(dependent))
        .filter(dependent -> !relations.createsBeforeDestroying(dependent))
        .forEach(dependent -> needs.add(new Place(dependent, Part.DESTROY)));

    Predicate<Place> awaited = place -> isBusy(place) && !own.contains(place.block());
    return new TopologicalOrder<>(
            needs,
            place -> {
              if (own.contains(place.block()) && place.part() != Part.CLEARED) {
                return referencesOf(place.block()).stream().map(Edge::node).toList();
              }
              return awaited.test(place) ? List.<Place>of() : placesBefore(place);
            })
        .sorted().stream().filter(awaited).map(WorkGraph::all).toList();
  }

  private List<Edge<Place>> beforeDestroying(BlockAddress block) {
    List<Edge<Place>> earlier = new ArrayList<>();
    if (retiring.contains(block)) {
      earlier.add(all(placeOf(rolloutOf(block))));
    }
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

  private List<Edge<Place>> referencesOf(BlockAddress block) {
    List<Edge<Place>> earlier = new ArrayList<>();
    validated
        .graph()
        .instanceDependencies(block)
        .forEach(
            (dependency, keys) ->
                keys.forEach(key -> earlier.addAll(referenceTo(dependency, key))));
    return earlier;
  }

  private List<Edge<Place>> beforePreparing(BlockAddress block) {
    List<Edge<Place>> earlier = referencesOf(block);
    if (workOf(block, groups.in(block)).anyMatch(place -> place.part() == Part.BUILD)) {
      // The build waits for the block's own destroys itself, and on other terms.
      destroyedInTheWayOf(block)
          .filter(other -> !other.equals(block) || work.containsKey(new Place(block, Part.PREPARE)))
          .forEach(
              other ->
                  earlier.add(
                      other.equals(block) ? destroyOf(block, block) : clearingOf(other, block)));
    }
    return earlier;
  }

  private List<Edge<Place>> beforeBuilding(Place place) {
    BlockAddress block = place.block();
    List<Edge<Place>> earlier = new ArrayList<>();
    earlier.add(new Edge<>(new Place(block, Part.PREPARE), perModule(block, block)));
    if (rolling.containsKey(block)) {
      earlier.add(all(placeOf(rolloutOf(block))));
    }
    boolean discardsLate = block.mode() == ResourceMode.DATA && destroyedLate.contains(block);
    if (work.containsKey(place)
        && !relations.createsBeforeDestroying(block)
        && destroys(block)
        && !discardsLate) {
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

  /** The block's destroy, or as much of what goes before it as need not wait for a rollout. */
  private Edge<Place> clearingOf(BlockAddress block, BlockAddress waiting) {
    return destroyedLate.contains(block)
        ? new Edge<>(new Place(block, Part.CLEARED), perModule(block, waiting))
        : destroyOf(block, waiting);
  }

  private boolean isBusy(Place place) {
    return work.containsKey(place) || place.part() == Part.ROLLOUT;
  }

  private RolloutWork rolloutOf(BlockAddress block) {
    return Objects.requireNonNull(rolling.get(block));
  }

  private static Place placeOf(RolloutWork rollout) {
    return new Place(rollout.blocks().get(0), Part.ROLLOUT);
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
