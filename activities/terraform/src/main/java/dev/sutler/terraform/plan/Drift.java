package dev.sutler.terraform.plan;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What became of an object outside Sutler: an update or a delete.
 *
 * @param relevant whether something that the plan changes depends on it
 */
public record Drift(Change change, boolean relevant) {

  public static List<Drift> of(
      List<Change> found,
      ValidatedConfiguration validated,
      List<Change> changes,
      List<OutputChange> outputs) {
    Set<BlockAddress> used =
        changes.stream()
            .filter(change -> change.action() != ChangeAction.NO_OP)
            .flatMap(change -> validated.block(change.address().block()).stream())
            .flatMap(block -> block.dependencies().stream())
            .collect(Collectors.toSet());
    Set<String> changedOutputs =
        outputs.stream()
            .filter(output -> output.action() != ChangeAction.NO_OP)
            .map(OutputChange::name)
            .collect(Collectors.toSet());
    Map<BlockAddress, Boolean> relevant = new HashMap<>();
    Function<BlockAddress, Boolean> matters =
        block ->
            used.contains(block)
                || !Collections.disjoint(changedOutputs, validated.outputsAfter(block::equals));
    return found.stream()
        .map(
            change ->
                new Drift(change, relevant.computeIfAbsent(change.address().block(), matters)))
        .toList();
  }
}
