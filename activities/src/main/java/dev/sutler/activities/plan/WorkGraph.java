package dev.sutler.activities.plan;

import dev.sutler.language.address.BlockAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * pair. The nodes that turn out to order nothing are dropped.
 */
final class WorkGraph {
  private enum Part {
    DESTROY,
    /** Updates of instances that are also repaired, which come first. */
    PREPARE,
    BUILD,
    /** Conditions, which all that depends on the block waits for. */
    CHECK,
    /** The block and all its dependents are built. */
    SETTLED
  }

  private record Place(BlockAddress block, Part part) {}

  private final Blueprint blueprint;
  private final BlockRelations relations;
  private final Map<Place, List<Operation>> work = new HashMap<>();

  WorkGraph(Blueprint blueprint, BlockRelations relations, List<Operation> operations) {
    this.blueprint = blueprint;
    this.relations = relations;
    Set<String> repaired =
        operations.stream()
            .filter(operation -> operation.kind() == Operation.Kind.REPAIR)
            .map(Operation::instanceId)
            .collect(Collectors.toSet());
    for (Operation operation : operations) {
      Part part =
          switch (operation.kind()) {
            case DESTROY, DISCARD -> Part.DESTROY;
            case UPDATE -> repaired.contains(operation.instanceId()) ? Part.PREPARE : Part.BUILD;
            case CREATE, REPAIR, READ -> Part.BUILD;
            case CHECK -> Part.CHECK;
          };
      work.computeIfAbsent(new Place(operation.address().block(), part), place -> new ArrayList<>())
          .add(operation);
    }
  }

  List<Task> tasks() {
    List<Place> busy =
        work.keySet().stream()
            .sorted(Comparator.comparing(Place::part).thenComparing(Place::block))
            .toList();
    List<Task> tasks = new ArrayList<>();
    Map<Place, Integer> standsFor = new HashMap<>();
    for (Place place : new Ordering<>(busy, this::waitsFor).sorted()) {
      List<Integer> earlier =
          waitsFor(place).stream()
              .map(standsFor::get)
              .filter(Objects::nonNull)
              .distinct()
              .sorted()
              .toList();
      if (work.containsKey(place) || earlier.size() > 1) {
        standsFor.put(place, tasks.size());
        tasks.add(
            new Task(
                place.block(),
                work.getOrDefault(place, List.of()),
                earlier,
                despite(place, standsFor)));
      } else if (earlier.size() == 1) {
        standsFor.put(place, earlier.get(0));
      }
    }
    return tasks;
  }

  /**
   * One instance that cannot be destroyed must not keep its destroyed siblings from coming back.
   */
  private List<Integer> despite(Place place, Map<Place, Integer> standsFor) {
    Place destroy = new Place(place.block(), Part.DESTROY);
    Integer own = standsFor.get(destroy);
    boolean tolerated =
        place.part() == Part.BUILD
            && work.containsKey(destroy)
            && waitsFor(place).contains(destroy)
            && !Objects.equals(own, standsFor.get(new Place(place.block(), Part.PREPARE)));
    return tolerated && own != null ? List.of(own) : List.of();
  }

  private List<Place> waitsFor(Place place) {
    BlockAddress block = place.block();
    List<Place> earlier = new ArrayList<>();
    switch (place.part()) {
      case DESTROY -> {
        relations
            .destroyedBefore(block)
            .forEach(dependent -> earlier.add(new Place(dependent, Part.DESTROY)));
        if (relations.createsBeforeDestroying(block) && work.containsKey(place)) {
          earlier.add(new Place(block, Part.SETTLED));
          relations
              .dependenciesOf(block)
              .forEach(dependency -> earlier.add(new Place(dependency, Part.BUILD)));
        }
      }
      case PREPARE -> {
        blueprint
            .block(block)
            .map(ResourceBlock::dependencies)
            .orElse(List.of())
            .forEach(dependency -> earlier.add(new Place(dependency, Part.CHECK)));
        if (work.containsKey(new Place(block, Part.BUILD))) {
          // The build waits for the block's own destroys itself, and on other terms.
          destroysInTheWayOf(block).stream()
              .filter(destroy -> !destroy.block().equals(block) || work.containsKey(place))
              .forEach(earlier::add);
        }
      }
      case BUILD -> {
        earlier.add(new Place(block, Part.PREPARE));
        if (work.containsKey(place) && !relations.createsBeforeDestroying(block)) {
          earlier.add(new Place(block, Part.DESTROY));
        }
      }
      case CHECK -> earlier.add(new Place(block, Part.BUILD));
      case SETTLED -> {
        earlier.add(new Place(block, Part.CHECK));
        relations
            .dependentsOf(block)
            .forEach(dependent -> earlier.add(new Place(dependent, Part.SETTLED)));
      }
    }
    return earlier;
  }

  /** The block's own destroys, those of its dependents, and those of what it used to need. */
  private List<Place> destroysInTheWayOf(BlockAddress block) {
    Stream<BlockAddress> needed =
        relations.dependenciesOf(block).stream()
            .filter(dependency -> work.containsKey(new Place(dependency, Part.DESTROY)));
    return Stream.of(Stream.of(block), relations.destroyedBefore(block).stream(), needed)
        .flatMap(blocks -> blocks)
        .filter(other -> !relations.createsBeforeDestroying(other))
        .map(other -> new Place(other, Part.DESTROY))
        .toList();
  }
}
