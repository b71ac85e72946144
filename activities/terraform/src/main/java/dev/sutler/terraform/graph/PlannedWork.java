package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.rollout.Fleets;
import dev.sutler.terraform.rollout.InstanceUse;
import dev.sutler.terraform.rollout.InstanceUses;
import dev.sutler.terraform.rollout.Member;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a plan does to each block, and how the blocks stand to each other. */
public final class PlannedWork {
  private final ValidatedConfiguration validated;
  private final BlockRelations relations;
  private final Fleets fleets;
  private final List<Operation> operations;
  private final Map<BlockAddress, List<Operation>> operationsByBlock;
  private final Map<BlockAddress, List<Change>> changesByBlock;
  private final Map<BlockAddress, Set<InstanceUse>> uses = new HashMap<>();

  public PlannedWork(
      ValidatedConfiguration validated,
      BlockRelations relations,
      Fleets fleets,
      List<Change> changes,
      List<Operation> operations) {
    this.validated = validated;
    this.relations = relations;
    this.fleets = fleets;
    this.operations = List.copyOf(operations);
    this.operationsByBlock =
        operations.stream()
            .collect(Collectors.groupingBy(operation -> operation.address().block()));
    this.changesByBlock =
        changes.stream()
            .filter(change -> change.deposedKey() == null)
            .collect(Collectors.groupingBy(change -> change.address().block()));
  }

  ValidatedConfiguration validated() {
    return validated;
  }

  BlockRelations relations() {
    return relations;
  }

  List<Operation> operations() {
    return operations;
  }

  List<Operation> operationsOf(BlockAddress block) {
    return operationsByBlock.getOrDefault(block, List.of());
  }

  /** Of the block's current objects, the unchanged ones too. */
  List<Change> changesOf(BlockAddress block) {
    return changesByBlock.getOrDefault(block, List.of());
  }

  Set<Member> fleetOf(BlockAddress block) {
    return fleets.of(block);
  }

  Set<InstanceUse> usesOf(BlockAddress block) {
    return uses.computeIfAbsent(block, first -> InstanceUses.of(block, validated.graph(), fleets));
  }

  /** The block's header, if it is still configured. */
  Optional<SourceRange> rangeOf(BlockAddress block) {
    return validated.block(block).map(found -> found.config().range());
  }
}
