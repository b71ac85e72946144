package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.rollout.Member;
import dev.sutler.terraform.rollout.Rollout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders the work within the batches of one rollout, in the three stages of {@link WorkGraph}. A
 * task waits for the earlier ones of the blocks that its own depends on or is needed by, and each
 * of its operations needs only its own member's work to have succeeded.
 */
final class BatchTasks {
  /** The instances of a block in one batch. */
  record Slice(BlockAddress block, int batch) {}

  private enum Part {
    DESTROY,
    PREPARE,
    /** The instances that the block's own steps name. */
    LEAD,
    CHECK_LEAD,
    BUILD,
    CHECK
  }

  private record Place(BlockAddress block, Part part) {}

  private final RolloutWork work;
  private final Set<Slice> needingOthers;
  private final Set<Operation> preparing;
  private final Map<BlockAddress, Set<BlockAddress>> related = new HashMap<>();
  private final List<Place> order = new ArrayList<>();

  /** {@code needingOthers} are the slices that read what other members of their batch make. */
  BatchTasks(RolloutWork work, Set<Slice> needingOthers, BlockRelations relations) {
    this.work = work;
    this.needingOthers = needingOthers;
    this.preparing = WorkGraph.preparing(work.operations().toList());
    for (BlockAddress block : work.blocks()) {
      Set<BlockAddress> others = new HashSet<>(relations.withDependencies(List.of(block)));
      others.addAll(relations.withDependents(List.of(block)));
      others.retainAll(Set.copyOf(work.blocks()));
      related.put(block, others);
    }

    List<Place> last = new ArrayList<>();
    for (BlockAddress block : relations.inOrderOfDestruction(work.blocks())) {
      if (related.containsKey(block)) {
        (relations.createsBeforeDestroying(block) ? last : order)
            .add(new Place(block, Part.DESTROY));
      }
    }
    for (BlockAddress block : work.blocks()) {
      Stream.of(Part.PREPARE, Part.LEAD, Part.CHECK_LEAD, Part.BUILD, Part.CHECK)
          .forEach(part -> order.add(new Place(block, part)));
    }
    order.addAll(last);
  }

  /** Lays out all the batches, the first task at the index {@code first}. */
  PlannedRollout layOut(int first, Consumer<Task> tasks) {
    Rollout rollout = work.rollout();
    List<PlannedRollout.Batch> batches = new ArrayList<>();
    int next = first;
    for (List<Member> members : work.batches()) {
      List<Task> own = tasksOf(batches.size(), members, next);
      own.forEach(tasks);
      batches.add(
          new PlannedRollout.Batch(
              members.stream().sorted().map(rollout::nameOf).toList(), next, own.size()));
      next += own.size();
    }
    return new PlannedRollout(rollout.name(), rollout.maxFailures(), rollout.pause(), batches);
  }

  private List<Task> tasksOf(int batch, List<Member> members, int first) {
    Map<Place, List<Operation>> operations =
        members.stream()
            .flatMap(member -> work.operationsOf(member).stream())
            .collect(Collectors.groupingBy(this::placeOf));
    List<Task> tasks = new ArrayList<>();
    for (Place place : order) {
      List<Operation> own = operations.get(place);
      if (own == null) {
        continue;
      }
      // A task succeeds even if it leaves members out, so to need all of one is to need all before.
      boolean needsAll =
          (place.part() != Part.DESTROY && needingOthers.contains(new Slice(place.block(), batch)))
              || (place.part() == Part.BUILD
                  && operations.containsKey(new Place(place.block(), Part.LEAD)));
      Set<BlockAddress> awaited = related.getOrDefault(place.block(), Set.of());
      List<Integer> earlier =
          IntStream.range(0, tasks.size())
              .filter(index -> needsAll || awaited.contains(tasks.get(index).block()))
              .mapToObj(index -> first + index)
              .toList();
      List<Integer> perMember = needsAll || members.size() == 1 ? List.of() : earlier;
      tasks.add(new Task(place.block(), own, earlier, List.of(), List.of(), List.of(), perMember));
    }
    return tasks;
  }

  private Place placeOf(Operation operation) {
    boolean leads = work.leads(operation.address());
    Part part;
    if (operation.removes()) {
      part = Part.DESTROY;
    } else if (preparing.contains(operation)) {
      part = Part.PREPARE;
    } else if (operation.kind() == Operation.Kind.CHECK) {
      part = leads ? Part.CHECK_LEAD : Part.CHECK;
    } else {
      part = leads ? Part.LEAD : Part.BUILD;
    }
    return new Place(operation.address().block(), part);
  }
}
