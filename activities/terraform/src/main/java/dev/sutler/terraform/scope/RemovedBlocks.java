package dev.sutler.terraform.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.address.Target;
import dev.sutler.language.block.RemovedBlock;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.Transitions;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.terraform.step.ResourceSteps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code removed} blocks of a configuration. */
public final class RemovedBlocks {
  private final List<RemovedBlock> blocks;
  private final Map<BlockAddress, ResourceSteps> hooks = new HashMap<>();
  private final Map<BlockAddress, Diagnostics> mistakes = new LinkedHashMap<>();

  /** Throws {@link DiagnosticsException} if they contradict each other or the configuration. */
  public RemovedBlocks(Configuration configuration) {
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
          .ifPresent(
              steps -> {
                Diagnostics found = new Diagnostics();
                hooks.put(steps.address(), ResourceSteps.read(steps, found));
                mistakes.put(steps.address(), found);
              });
    }
    diagnostics.throwIfErrors();
  }

  /** As in Terraform, a mistaken provisioner stops only a plan that would run it. */
  List<Diagnostic> warnings() {
    return mistakes.values().stream()
        .flatMap(found -> found.toList().stream())
        .map(Diagnostic::asWarning)
        .toList();
  }

  static boolean isDeclared(Target target, Configuration configuration) {
    return target
        .resource()
        .map(resource -> configuration.resource(resource.block()).isPresent())
        .orElseGet(() -> configuration.module(target.module().path()).isPresent());
  }

  /** Where blocks disagree, the object is spared. */
  public boolean forget(InstanceAddress address) {
    return address.mode() == ResourceMode.MANAGED
        && blocks.stream().anyMatch(block -> !block.destroy() && block.covers(address.block()));
  }

  /**
   * The hooks that take the place of those stored with the block's instances, or throws their
   * mistakes.
   */
  public Optional<ResourceSteps> hooksOf(BlockAddress block) {
    Optional.ofNullable(mistakes.get(block)).ifPresent(Diagnostics::throwIfErrors);
    return Optional.ofNullable(hooks.get(block));
  }
}
