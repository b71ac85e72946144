package dev.sutler.terraform.planner;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.scope.RemovedBlocks;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.StepOutcome;
import dev.sutler.terraform.state.StoredHook;
import dev.sutler.terraform.state.StoredHooks;
import dev.sutler.terraform.step.DestroyHooks;
import dev.sutler.terraform.step.ResourceSteps;
import dev.sutler.terraform.step.StepScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the destruction of instances, with the hooks that run before it. */
final class DestroyPlanner {
  private final ValidatedConfiguration validated;
  private final PlanOptions options;
  private final Diagnostics diagnostics;
  private final RunScope existing;
  private final RemovedBlocks removals;
  private final DestroyHooks hooks = new DestroyHooks();

  /** {@code existing} holds the objects as they are before the run. */
  DestroyPlanner(
      ValidatedConfiguration validated,
      PlanOptions options,
      RunScope existing,
      RemovedBlocks removals,
      Diagnostics diagnostics) {
    this.removals = removals;
    this.validated = validated;
    this.options = options;
    this.existing = existing;
    this.diagnostics = diagnostics;
  }

  /** For an instance that the configuration no longer asks for. */
  InstanceDecision remove(Instance stored, Set<ModuleInstance> plannedModules) {
    ChangeReason reason = reasonFor(stored, plannedModules);
    return removals.forget(stored.address())
        ? new InstanceDecision(
            Change.of(stored, ChangeAction.FORGET, reason, Value.ofNull()), List.of(), stored)
        : destroy(stored, reason);
  }

  InstanceDecision destroy(Instance stored, ChangeReason reason) {
    InstanceAddress address = stored.address();
    if (address.mode() == ResourceMode.DATA) {
      return DataPlanner.discard(stored);
    }
    Optional<ResourceBlock> block = validated.block(address.block());
    if (stored.deposedKey() == null) {
      block
          .map(ResourceBlock::config)
          .filter(config -> config.lifecycle().preventDestroy())
          .ifPresent(config -> refuse(address, config));
    }
    // Text that speaks of each.key makes no sense for an instance that count made.
    Optional<ResourceSteps> written =
        block
            .filter(found -> found.fits(address.key()))
            .map(ResourceBlock::steps)
            .or(() -> removals.hooksOf(address.block()));
    Instance instance =
        written
            .map(steps -> stored.withHooks(rewritten(stored, steps, block.isPresent())))
            .orElseGet(() -> withStoredHooks(stored));
    List<PlannedStep> running = hooksToRun(instance);
    Change change =
        new Change(
            address,
            null,
            instance.deposedKey(),
            instance.object().provider().source().toString(),
            instance.object().schemaVersion(),
            ChangeAction.DELETE,
            reason,
            instance.attributes(),
            Value.ofNull(),
            List.of(),
            taintOf(instance),
            List.of(),
            running,
            written.isEmpty(),
            null);
    return new InstanceDecision(
        change,
        List.of(new Operation(Operation.Kind.DESTROY, address, instance.id(), null, running)),
        instance);
  }

  /** Why an instance that the configuration no longer asks for goes. */
  private ChangeReason reasonFor(Instance instance, Set<ModuleInstance> plannedModules) {
    InstanceKey key = instance.address().key();
    ResourceBlock block = validated.block(instance.address().block()).orElse(null);
    if (options.destroy() || instance.deposedKey() != null) {
      return ChangeReason.NONE;
    }
    if (block != null && !plannedModules.contains(instance.address().module())) {
      return ChangeReason.MODULE_REMOVED;
    }
    if (block == null || !block.fits(key)) {
      return block == null ? ChangeReason.BLOCK_REMOVED : ChangeReason.WRONG_REPETITION;
    }
    return key instanceof InstanceKey.Index
        ? ChangeReason.INDEX_OUT_OF_RANGE
        : ChangeReason.KEY_REMOVED;
  }

  /** What went wrong with the instance, or null if it is not tainted. */
  static @Nullable String taintOf(Instance instance) {
    if (!instance.status().countsAsTainted()) {
      return null;
    }
    if (instance.object().partial()) {
      return "its creation did not finish";
    }
    return instance.provisioning().steps().stream()
        .filter(step -> step.outcome() == StepOutcome.FAILED)
        .findFirst()
        .map(
            step ->
                "step %d, %s, failed%s"
                    .formatted(
                        step.number(),
                        step.provisioner(),
                        step.attempts() > 1 ? " " + step.attempts() + " times" : ""))
        .orElse("a user marked it so, or its steps were cut short");
  }

  /** For an instance whose block is gone. */
  private Instance withStoredHooks(Instance instance) {
    StoredHooks stored = instance.hooks();
    if (!stored.provisional()) {
      return instance;
    }
    if (!stored.hooks().isEmpty()) {
      return instance.withHooks(hooks.confirm(stored, existing.in(instance, stored.captures())));
    }

    if (!options.skipDestroyHooks()) {
      diagnostics.warning(
          "hooks-unknown",
          "Destroy hooks may be missing",
          "%s came from a state file with no configuration beside it, so no hook is stored for it. If its block had any, put them in a removed block before you apply."
              .formatted(instance.address()),
          null);
    }
    return instance;
  }

  /** Hooks in a removed block see what the steps of the deleted resource block captured. */
  private StoredHooks rewritten(Instance stored, ResourceSteps steps, boolean declared) {
    List<String> captures =
        declared
            ? steps.captures()
            : Stream.concat(
                    steps.captures().stream(), stored.provisioning().captured().keySet().stream())
                .toList();
    StoredHooks now = hooks.store(steps, stored.hooks(), existing.in(stored, captures));
    return declared ? now : new StoredHooks(now.hooks(), now.values(), captures, false);
  }

  private List<PlannedStep> hooksToRun(Instance instance) {
    StoredHooks stored = instance.hooks();
    if (options.skipDestroyHooks() || instance.attributes().isNull() || stored.hooks().isEmpty()) {
      return List.of();
    }
    StepScope today = existing.in(instance, stored.captures());
    List<PlannedStep> running = new ArrayList<>();
    for (int number = 1; number <= stored.hooks().size(); number++) {
      StoredHook hook = stored.hooks().get(number - 1);
      if (hook.onTainted() || !instance.status().countsAsTainted()) {
        int attempts = hooks.checkSettings(stored, number, today, diagnostics);
        running.add(
            new PlannedStep(number, hook.provisioner(), hooks.definition(hook).label(), attempts));
      }
    }
    return running;
  }

  private void refuse(InstanceAddress address, ResourceConfig config) {
    diagnostics.error(
        "prevent-destroy",
        "Instance cannot be destroyed",
        "The plan would destroy %s, which has lifecycle.prevent_destroy. Remove that setting, or leave the instance out with -target."
            .formatted(address),
        config.range());
  }
}
