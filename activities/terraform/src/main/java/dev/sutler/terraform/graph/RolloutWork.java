package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.scope.DependencyGraph;
import dev.sutler.language.scope.Node;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.rollout.KeyKind;
import dev.sutler.terraform.rollout.Member;
import dev.sutler.terraform.rollout.Rollout;
import dev.sutler.terraform.scope.ResourceBlock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The operations that one rollout governs, cut into batches. A member takes a place if it is still
 * wanted and something of it changes. The removal of other keys comes after the last batch, and so
 * do the checks and reads of members that do not change.
 */
final class RolloutWork {
  private final Rollout rollout;
  private final List<BlockAddress> blocks;
  private final Map<Member, List<Operation>> operations;
  private final Map<BlockAddress, Set<InstanceKey>> leaders = new HashMap<>();
  private final List<List<Member>> batches;
  private final Map<Member, Integer> batchOf = new HashMap<>();

  /** Cuts the batches, of which there may be none. */
  RolloutWork(Rollout rollout, PlannedWork planned) {
    DependencyGraph graph = planned.validated().graph();
    Set<Member> fleet =
        rollout.blocks().stream()
            .flatMap(block -> planned.fleetOf(block).stream())
            .collect(Collectors.toSet());
    this.rollout = rollout;
    this.blocks = blocksOf(rollout, planned);
    this.operations =
        blocks.stream()
            .map(planned::operationsOf)
            .flatMap(List::stream)
            .collect(
                Collectors.groupingBy(
                    operation -> Member.of(operation.address()),
                    HashMap::new,
                    Collectors.toList()));
    operations.keySet().retainAll(fleet);
    operations.values().removeIf(own -> own.stream().noneMatch(RolloutWork::changes));

    Set<InstanceKey> leading = new HashSet<>();
    for (BlockAddress block : blocks) {
      Set<InstanceKey> named = new HashSet<>(graph.keysNamed(Node.of(block), Node.of(block)));
      named.remove(InstanceKey.NONE);
      leaders.put(block, named);
      leading.addAll(named);
    }
    List<Member> members =
        operations.keySet().stream()
            .sorted(
                Comparator.comparing(Member::module)
                    .thenComparing(member -> !leading.contains(member.key()))
                    .thenComparing(Member::key))
            .toList();
    this.batches = rollout.batch().cut(members, fleet.size());
    for (int batch = 0; batch < batches.size(); batch++) {
      for (Member member : batches.get(batch)) {
        batchOf.put(member, batch);
      }
    }
  }

  /**
   * A data source that is read between two blocks of a group, by the same keys, rolls with them.
   */
  private static List<BlockAddress> blocksOf(Rollout rollout, PlannedWork planned) {
    List<BlockAddress> own =
        rollout.blocks().stream().filter(block -> !planned.operationsOf(block).isEmpty()).toList();
    if (own.size() < 2) {
      return own;
    }
    Set<BlockAddress> before = planned.relations().withDependencies(own);
    Set<BlockAddress> after = planned.relations().withDependents(own);
    ResourceConfig first = planned.validated().block(own.get(0)).orElseThrow().config();
    Predicate<ResourceConfig> readBetween =
        block ->
            block.address().mode() == ResourceMode.DATA
                && before.contains(block.address())
                && after.contains(block.address())
                && block.address().module().equals(first.address().module())
                && KeyKind.of(block) == KeyKind.of(first)
                && !planned.operationsOf(block.address()).isEmpty();
    return planned.validated().blocks().stream()
        .map(ResourceBlock::config)
        .filter(readBetween.or(block -> own.contains(block.address())))
        .map(ResourceConfig::address)
        .toList();
  }

  private static boolean changes(Operation operation) {
    return operation.address().mode() == ResourceMode.MANAGED
        && operation.kind() != Operation.Kind.CHECK;
  }

  Rollout rollout() {
    return rollout;
  }

  /** The blocks with work, be it after the last batch, in dependency order. */
  List<BlockAddress> blocks() {
    return blocks;
  }

  List<List<Member>> batches() {
    return batches;
  }

  /** The index of the member's batch, if it has a place. */
  Optional<Integer> batchOf(Member member) {
    return Optional.ofNullable(batchOf.get(member));
  }

  List<Operation> operationsOf(Member member) {
    return operations.getOrDefault(member, List.of());
  }

  /** The operations of all the batches, in their order. */
  Stream<Operation> operations() {
    return batches.stream().flatMap(List::stream).map(this::operationsOf).flatMap(List::stream);
  }

  /** The members for which a batch makes, changes, reads or checks an instance of the block. */
  List<Member> building(BlockAddress block) {
    if (!blocks.contains(block)) {
      return List.of();
    }
    return operations()
        .filter(operation -> !operation.removes() && operation.address().block().equals(block))
        .map(operation -> Member.of(operation.address()))
        .distinct()
        .toList();
  }

  /** Whether the steps of the instance's own block name it, so that it goes before the others. */
  boolean leads(InstanceAddress address) {
    return leaders.getOrDefault(address.block(), Set.of()).contains(address.key());
  }
}
