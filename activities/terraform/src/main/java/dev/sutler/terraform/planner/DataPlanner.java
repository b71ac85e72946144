package dev.sutler.terraform.planner;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.scope.DataReads;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.ResourceObject;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the instances of one data block, or leaves them to the apply. */
final class DataPlanner {
  private final ResourceBlock block;
  private final RunScope scope;
  private final boolean inCheck;
  private final AwaitedChanges awaited;
  private final boolean refreshOnly;

  /** All that the block depends on has been planned. */
  DataPlanner(
      ResourceBlock block,
      ValidatedConfiguration validated,
      InstancePlanner.Shared shared,
      Stream<InstanceAddress> changed) {
    this.block = block;
    this.scope = shared.scope();
    this.refreshOnly = shared.options().refreshOnly();
    this.inCheck = validated.isInCheck(block.address());
    this.awaited = new AwaitedChanges(block.config(), validated, changed);
  }

  /** The refreshed instances, with the data sources as the plan has read them. */
  static List<Instance> withReads(List<Instance> refreshed, List<InstanceDecision> decisions) {
    return Stream.concat(
            refreshed.stream().filter(instance -> instance.address().mode() != ResourceMode.DATA),
            decisions.stream()
                .map(InstanceDecision::record)
                .filter(Objects::nonNull)
                .filter(instance -> instance.address().mode() == ResourceMode.DATA))
        .toList();
  }

  /** Drops what a data source gave, once nothing needs it any more. No plan shows that. */
  static InstanceDecision discard(Instance stored) {
    return new InstanceDecision(
        change(stored.address(), stored.object(), ChangeAction.NO_OP, ChangeReason.NONE),
        List.of(
            new Operation(Operation.Kind.DISCARD, stored.address(), stored.id(), null, List.of())),
        stored);
  }

  /** Whether a plan lists the change, as it does not for a data source that it has read itself. */
  static boolean isListed(Change change) {
    return change.address().mode() != ResourceMode.DATA || change.action() == ChangeAction.READ;
  }

  InstanceDecision plan(InstanceAddress address, @Nullable Instance prior) {
    String id = prior == null ? UUID.randomUUID().toString() : prior.id();
    List<Operation> later =
        List.of(new Operation(Operation.Kind.READ, address, id, null, List.of()));
    boolean allowed = block.requirePreconditions(address, scope);
    Value configuration = block.configuration(scope.in(address), scope.providers());
    if (allowed && configuration.isWhollyKnown() && !awaited.holdBack(address.module())) {
      Instance read = DataReads.read(block, address, id, configuration, scope, inCheck);
      scope.put(read);
      if (block.requirePostconditions(address, scope.in(read, List.of()))) {
        // A check looks again at what the apply has left.
        return new InstanceDecision(
            change(address, read.object(), ChangeAction.NO_OP, ChangeReason.NONE),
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
      return new InstanceDecision(
          change(address, foreseen, ChangeAction.NO_OP, ChangeReason.NONE), List.of(), prior);
    }
    ChangeReason reason =
        configuration.isWhollyKnown()
            ? ChangeReason.DEPENDENCY_PENDING
            : ChangeReason.ARGUMENTS_UNKNOWN;
    return new InstanceDecision(change(address, foreseen, ChangeAction.READ, reason), later, null);
  }

  private static Change change(
      InstanceAddress address, ResourceObject after, ChangeAction action, ChangeReason reason) {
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
        false,
        null);
  }
}
