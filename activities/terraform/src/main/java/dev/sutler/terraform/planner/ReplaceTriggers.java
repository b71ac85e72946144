package dev.sutler.terraform.planner;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.block.ChangeRules;
import dev.sutler.language.body.Traversal;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValuePaths;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code replace_triggered_by}: remembers what is planned, and tells what that replaces. */
final class ReplaceTriggers {
  private final Map<InstanceAddress, Map<InstanceKey, Change>> planned = new HashMap<>();

  void note(Change change) {
    InstanceAddress address = change.address();
    planned
        .computeIfAbsent(
            address.block().instance(address.module(), InstanceKey.NONE), first -> new HashMap<>())
        .put(address.key(), change);
  }

  boolean replace(ResourceBlock block, InstanceAddress address, RunScope scope) {
    return block.config().lifecycle().changeRules().triggers().stream()
        .anyMatch(
            trigger ->
                watched(trigger, address, scope).stream()
                    .anyMatch(change -> fires(change, trigger.path())));
  }

  private Collection<Change> watched(
      ChangeRules.Trigger trigger, InstanceAddress address, RunScope scope) {
    InstanceAddress resource =
        trigger.blockIn(address.module()).instance(address.module(), InstanceKey.NONE);
    Map<InstanceKey, Change> instances = planned.getOrDefault(resource, Map.of());
    Expression written = trigger.key().orElse(null);
    if (written == null) {
      return instances.values();
    }
    InstanceKey key = Traversal.keyOf(scope.in(address).evaluate(written), written.range());
    Change change = instances.get(key);
    if (change == null) {
      throw DiagnosticsException.error(
          "unknown-trigger",
          "No such instance",
          "There is no %s%s to trigger a replacement of %s. Correct the key."
              .formatted(resource, key, address),
          trigger.written().range());
    }
    return List.of(change);
  }

  /** A creation triggers nothing, and neither does a repair that leaves the object as it is. */
  private static boolean fires(Change change, ValuePath path) {
    boolean replaced = change.action().replaces();
    if (!replaced && change.action() != ChangeAction.UPDATE) {
      return false;
    }
    return path.steps().isEmpty()
        ? replaced || !change.before().equals(change.after())
        : !ValuePaths.at(change.before().deepUnmarked(), path)
            .equals(ValuePaths.at(change.after().deepUnmarked(), path));
  }
}
