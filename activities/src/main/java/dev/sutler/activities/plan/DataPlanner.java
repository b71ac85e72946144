package dev.sutler.activities.plan;

import dev.sutler.activities.provider.Provider;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.ResourceObject;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the instances of one data block, or leaves them to the apply. */
final class DataPlanner {
  private final ResourceBlock block;
  private final RunScope scope;
  private final boolean inCheck;
  private final Set<ModuleInstance> changing;

  private final boolean refreshOnly;

  private DataPlanner(
      ResourceBlock block,
      Blueprint blueprint,
      InstancePlanner.Shared shared,
      List<Decision> earlier) {
    Set<BlockAddress> awaited = blueprint.graph().awaitedBy(block.config());
    this.block = block;
    this.scope = shared.scope();
    this.refreshOnly = shared.options().refreshOnly();
    this.inCheck = blueprint.isInCheck(block.address());
    this.changing =
        earlier.stream()
            .map(Decision::change)
            .filter(
                change ->
                    change.action() != ChangeAction.NO_OP
                        && awaited.contains(change.address().block()))
            .map(change -> change.address().module())
            .collect(Collectors.toSet());
  }

  /** Nothing for a managed block. {@code earlier} has the decisions on all that it depends on. */
  static Optional<DataPlanner> of(
      ResourceBlock block,
      Blueprint blueprint,
      InstancePlanner.Shared shared,
      List<Decision> earlier) {
    return block.address().mode() == ResourceMode.DATA
        ? Optional.of(new DataPlanner(block, blueprint, shared, earlier))
        : Optional.empty();
  }

  /** The refreshed instances, with the data sources as the plan has read them. */
  static List<Instance> withReads(List<Instance> refreshed, List<Decision> decisions) {
    return Stream.concat(
            refreshed.stream().filter(instance -> instance.address().mode() != ResourceMode.DATA),
            decisions.stream()
                .map(Decision::record)
                .filter(Objects::nonNull)
                .filter(instance -> instance.address().mode() == ResourceMode.DATA))
        .toList();
  }

  /** Drops what a data source gave, once nothing needs it any more. No plan shows that. */
  static Decision discard(Instance stored) {
    return new Decision(
        change(stored.address(), stored.object(), ChangeAction.NO_OP, Reason.NONE),
        List.of(
            new Operation(Operation.Kind.DISCARD, stored.address(), stored.id(), null, List.of())),
        stored);
  }

  /** Whether a plan lists the change, as it does not for a data source that it has read itself. */
  static boolean isListed(Change change) {
    return change.address().mode() != ResourceMode.DATA || change.action() == ChangeAction.READ;
  }

  Decision plan(InstanceAddress address, @Nullable Instance prior) {
    String id = prior == null ? UUID.randomUUID().toString() : prior.id();
    List<Operation> later =
        List.of(new Operation(Operation.Kind.READ, address, id, null, List.of()));
    boolean allowed = block.requirePreconditions(address, scope);
    Value configuration = block.configuration(scope.in(address), scope.providers());
    if (allowed && configuration.isWhollyKnown() && !awaitsChange(address.module())) {
      Instance read = DataReads.read(block, address, id, configuration, scope, inCheck);
      scope.put(read);
      if (block.requirePostconditions(address, scope.in(read, List.of()))) {
        // A check looks again at what the apply has left.
        return new Decision(
            change(address, read.object(), ChangeAction.NO_OP, Reason.NONE),
            inCheck && !refreshOnly ? later : List.of(),
            read);
      }
    }
    ResourceObject foreseen =
        block
            .type()
            .object(
                new Provider.Snapshot(
                    block.type().schema().withUnknownComputed(configuration.deepUnmarked()), ""),
                configuration,
                false);
    scope.put(address, foreseen.attributes());
    if (refreshOnly) {
      return new Decision(
          change(address, foreseen, ChangeAction.NO_OP, Reason.NONE), List.of(), prior);
    }
    Reason reason =
        configuration.isWhollyKnown() ? Reason.DEPENDENCY_PENDING : Reason.ARGUMENTS_UNKNOWN;
    return new Decision(change(address, foreseen, ChangeAction.READ, reason), later, null);
  }

  /** One instance of a module needs nothing of the others. */
  private boolean awaitsChange(ModuleInstance module) {
    return changing.contains(module)
        || changing.stream().anyMatch(other -> !other.path().equals(module.path()));
  }

  private static Change change(
      InstanceAddress address, ResourceObject after, ChangeAction action, Reason reason) {
    return new Change(
        address,
        null,
        null,
        after.provider().source().toString(),
        after.schemaVersion(),
        action,
        reason,
        Value.ofNull(),
        after.attributes(),
        List.of(),
        null,
        List.of(),
        List.of(),
        false);
  }
}
