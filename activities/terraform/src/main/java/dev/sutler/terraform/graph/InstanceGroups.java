package dev.sutler.terraform.graph;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.scope.DependencyGraph;
import dev.sutler.language.scope.Node;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Divides the instances that a plan makes, changes, reads or checks by what waits for them. Each
 * key that a reference spells out is a group, across all instances of its module, and the rest of
 * the block is the group {@link InstanceKey#NONE}. So the configuration's text bounds their number.
 */
public final class InstanceGroups {
  private final ValidatedConfiguration validated;
  private final Map<BlockAddress, Set<InstanceKey>> named = new HashMap<>();
  private final Map<BlockAddress, SortedSet<InstanceKey>> groups = new HashMap<>();

  public InstanceGroups(ValidatedConfiguration validated, Collection<Operation> operations) {
    this.validated = validated;
    DependencyGraph graph = validated.graph();
    for (Node node : graph.order()) {
      graph.dependenciesOf(node).forEach(target -> name(node, target));
      name(node, node);
    }
    operations.stream()
        .filter(operation -> !operation.removes())
        .map(Operation::address)
        .forEach(
            address ->
                groups.computeIfAbsent(address.block(), block -> new TreeSet<>()).add(of(address)));
  }

  /** The names of the outputs that wait for any of the instances, however indirectly. */
  public Set<String> outputsAfter(Collection<InstanceAddress> instances) {
    Map<BlockAddress, Set<InstanceKey>> chosen =
        instances.stream()
            .collect(
                Collectors.groupingBy(
                    InstanceAddress::block, Collectors.mapping(this::of, Collectors.toSet())));
    return validated.outputsAfterInstances(
        (block, key) ->
            !Collections.disjoint(awaited(block, key), chosen.getOrDefault(block, Set.of())));
  }

  /** The instance's group. */
  public InstanceKey of(InstanceAddress address) {
    return named.getOrDefault(address.block(), Set.of()).contains(address.key())
        ? address.key()
        : InstanceKey.NONE;
  }

  /** The block's groups that have work, in order. */
  Collection<InstanceKey> in(BlockAddress block) {
    return groups.getOrDefault(block, new TreeSet<>());
  }

  /**
   * The groups that a reference waits for. As in Terraform, a key whose instance has nothing to do
   * means the whole block, unless conditions give every instance something to do.
   */
  Collection<InstanceKey> awaited(BlockAddress block, InstanceKey key) {
    if (key.equals(InstanceKey.NONE)) {
      return in(block);
    }
    if (in(block).contains(key)) {
      return List.of(key);
    }
    return hasConditions(block) ? List.of() : in(block);
  }

  /** Whether the block's steps refer to it by its name. */
  public boolean namesItself(BlockAddress block) {
    return validated.graph().namesItself(block);
  }

  /** The groups that the steps of their own block name, and which go before its other groups. */
  List<InstanceKey> leading(BlockAddress block) {
    return validated.graph().keysNamed(Node.of(block), Node.of(block)).stream()
        .filter(key -> !key.equals(InstanceKey.NONE) && in(block).contains(key))
        .sorted()
        .toList();
  }

  private void name(Node node, Node target) {
    if (target.resource().isPresent()) {
      named
          .computeIfAbsent(target.resource().get(), first -> new HashSet<>())
          .addAll(validated.graph().keysNamed(node, target));
    }
  }

  private boolean hasConditions(BlockAddress address) {
    return address.mode() == ResourceMode.MANAGED
        && validated
            .block(address)
            .map(block -> block.config().lifecycle())
            .filter(rules -> !rules.preconditions().isEmpty() || !rules.postconditions().isEmpty())
            .isPresent();
  }
}
