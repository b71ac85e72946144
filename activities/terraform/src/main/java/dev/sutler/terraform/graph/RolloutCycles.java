package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.terraform.plan.Operation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why some work would have to come both before and after a rollout, and what to do. */
final class RolloutCycles {
  private RolloutCycles() {}

  /** {@code caught} are the rollouts that have a block in the cycle. */
  static Diagnostic explain(
      List<BlockAddress> cycle, List<RolloutWork> caught, PlannedWork planned) {
    return Stream.concat(
            caught.stream().flatMap(work -> between(work, cycle, planned).stream()),
            caught.stream().flatMap(work -> replacedDependency(work, cycle, planned).stream()))
        .findFirst()
        .orElseGet(
            () ->
                refusal(
                    "The changes to %s wait for each other, because a rollout is done as a whole. Apply one of them first with -target."
                        .formatted(
                            cycle.stream()
                                .map(BlockAddress::toString)
                                .collect(Collectors.joining(", "))),
                    caught.stream().findFirst().map(work -> work.rollout().range())));
  }

  private static Optional<Diagnostic> between(
      RolloutWork work, List<BlockAddress> cycle, PlannedWork planned) {
    BlockRelations relations = planned.relations();
    for (BlockAddress block : outside(work, cycle)) {
      Optional<BlockAddress> before = firstOf(work, relations.withDependencies(List.of(block)));
      Optional<BlockAddress> after = firstOf(work, relations.withDependents(List.of(block)));
      if (before.isPresent() && after.isPresent()) {
        String remedy =
            block.mode() == ResourceMode.DATA
                ? "Give it the group's keys, in the group's module"
                : "Give it the group's keys and its rollout group, in the group's module";
        return Optional.of(
            refusal(
                "%s must come after %s and before %s, but those two roll together in rollout %s. %s, or take one of the two out of the group."
                    .formatted(block, before.get(), after.get(), work.rollout().name(), remedy),
                planned.rangeOf(block)));
      }
    }
    return Optional.empty();
  }

  private static Optional<Diagnostic> replacedDependency(
      RolloutWork work, List<BlockAddress> cycle, PlannedWork planned) {
    Set<BlockAddress> dependencies = planned.relations().withDependencies(work.blocks());
    return outside(work, cycle).stream()
        .filter(dependencies::contains)
        .filter(block -> planned.operationsOf(block).stream().anyMatch(Operation::removes))
        .filter(block -> !planned.operationsOf(block).stream().allMatch(Operation::removes))
        .findFirst()
        .map(
            block ->
                refusal(
                    "%1$s is destroyed before it is built anew, and that needs all the old instances of rollout %2$s gone at once. Set create_before_destroy = true on %1$s or, if it has the same keys, put it in one rollout group with them."
                        .formatted(block, work.rollout().name()),
                    planned.rangeOf(block)));
  }

  private static List<BlockAddress> outside(RolloutWork work, List<BlockAddress> cycle) {
    return cycle.stream().filter(block -> !work.blocks().contains(block)).toList();
  }

  private static Optional<BlockAddress> firstOf(RolloutWork work, Set<BlockAddress> among) {
    return work.blocks().stream().filter(among::contains).findFirst();
  }

  private static Diagnostic refusal(String detail, Optional<SourceRange> range) {
    return Diagnostic.error(
        "rollout-order", "A rollout cannot be ordered", detail, range.orElse(null));
  }
}
