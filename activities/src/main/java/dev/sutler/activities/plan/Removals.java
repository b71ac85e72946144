package dev.sutler.activities.plan;

import dev.sutler.activities.plan.provisioner.ResourceSteps;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.address.Target;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.RemovedBlock;
import dev.sutler.language.config.Transitions;
import dev.sutler.language.diagnostic.Diagnostics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code removed} blocks of a configuration. */
final class Removals {
  private final List<RemovedBlock> blocks;
  private final Map<BlockAddress, ResourceSteps> hooks = new HashMap<>();

  /** Throws {@link DiagnosticsException} if they contradict each other or the configuration. */
  Removals(Configuration configuration) {
    blocks = Transitions.of(configuration).removals();
    Diagnostics diagnostics = new Diagnostics();
    for (RemovedBlock block : blocks) {
      if (isDeclared(block.from(), configuration)) {
        diagnostics.error(
            "removed-still-declared",
            "Removed object is still declared",
            "The configuration still has %s. Delete its block, or this one."
                .formatted(block.from()),
            block.range());
      }
      block
          .hooks()
          .ifPresent(steps -> hooks.put(steps.address(), ResourceSteps.read(steps, diagnostics)));
    }
    diagnostics.throwIfErrors();
  }

  static boolean isDeclared(Target target, Configuration configuration) {
    return target
        .resource()
        .map(resource -> configuration.resource(resource.block()).isPresent())
        .orElseGet(() -> configuration.module(target.module().path()).isPresent());
  }

  /** Where blocks disagree, the object is spared. */
  boolean forget(InstanceAddress address) {
    return address.mode() == ResourceMode.MANAGED
        && blocks.stream().anyMatch(block -> !block.destroy() && block.covers(address.block()));
  }

  /** The hooks that take the place of those stored with the block's instances. */
  Optional<ResourceSteps> hooksOf(BlockAddress block) {
    return Optional.ofNullable(hooks.get(block));
  }
}
