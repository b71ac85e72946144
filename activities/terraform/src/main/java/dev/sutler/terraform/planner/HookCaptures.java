package dev.sutler.terraform.planner;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.scope.References;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.state.StoredHooks;
import dev.sutler.terraform.step.DestroyHooks;
import dev.sutler.terraform.step.StepScope;
import java.util.HashMap;
import java.util.Map;

/** Finds the instances whose stored destroy hooks use a capture that a rerun renews. */
final class HookCaptures {
  private final ResourceBlock block;
  private final UpstreamWork upstream;

  HookCaptures(ResourceBlock block, UpstreamWork upstream) {
    this.block = block;
    this.upstream = upstream;
  }

  /** Whether the hooks have to be stored anew. */
  boolean areStale(StoredHooks stored, StepScope scope) {
    if (block.steps().hooks().isEmpty() || !upstream.hasRenewableCapturesBefore(block.address())) {
      return false;
    }
    if (upstream.renewsCapturesBefore(block.address()) && awaitValues(scope)) {
      return true;
    }
    // The run that renewed the capture may have failed before it came to these hooks.
    Map<Value, Value> today =
        captures(new DestroyHooks().store(block.steps(), StoredHooks.NONE, scope));
    return captures(stored).entrySet().stream()
        .anyMatch(old -> !old.getValue().equals(today.getOrDefault(old.getKey(), old.getValue())));
  }

  private boolean awaitValues(StepScope scope) {
    return block.steps().hooks().stream()
        .flatMap(hook -> hook.arguments().values().stream())
        .filter(expression -> !References.in(expression).isEmpty())
        .flatMap(expression -> new Diagnostics().attempt(() -> scope.evaluate(expression)).stream())
        .anyMatch(value -> !value.isWhollyKnown());
  }

  /** What the instances that the hooks refer to have captured, by their objects' ids. */
  private static Map<Value, Value> captures(StoredHooks hooks) {
    Map<Value, Value> found = new HashMap<>();
    hooks.values().values().forEach(value -> collect(value.deepUnmarked(), found));
    return found;
  }

  private static void collect(Value value, Map<Value, Value> found) {
    if (!value.isPresent() || value.type() instanceof Type.Primitive) {
      return;
    }
    if (Types.isMapping(value.type())) {
      value
          .attribute("id")
          .ifPresent(
              id -> value.attribute("captured").ifPresent(captured -> found.put(id, captured)));
    }
    value.parts().forEach(part -> collect(part, found));
  }
}
