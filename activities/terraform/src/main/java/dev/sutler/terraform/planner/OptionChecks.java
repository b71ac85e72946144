package dev.sutler.terraform.planner;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.terraform.graph.BlockRelations;
import dev.sutler.terraform.plan.PlanOptions;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Says where {@code -replace} and {@code -target} have not done what the user may think. */
final class OptionChecks {
  private OptionChecks() {}

  static void check(
      PlanOptions options,
      List<InstanceDecision> decisions,
      BlockRelations relations,
      Diagnostics diagnostics) {
    Set<InstanceAddress> decided =
        decisions.stream().map(decision -> decision.change().address()).collect(Collectors.toSet());
    for (InstanceAddress address : options.replace()) {
      if (options.destroy()) {
        diagnostics.error(
            "replace-in-destroy",
            "Nothing can be replaced",
            "A destroy creates nothing. Leave -replace out.",
            null);
      } else if (!decided.contains(address)) {
        diagnostics.warning(
            "replace-unmatched",
            "Nothing to replace",
            "The plan has no instance %s. Name one instance, with its key if the block has count or for_each."
                .formatted(address),
            null);
      }
    }
    for (Target target : options.targets()) {
      if ((target.hasKey() || !target.module().isRoot())
          ? decided.stream().noneMatch(target::covers)
          : relations.blocks().stream().noneMatch(target::touches)) {
        diagnostics.warning(
            "target-unmatched",
            "Nothing to target",
            "Neither the configuration nor the state has an instance at %s.".formatted(target),
            null);
      }
    }
    if (!options.targets().isEmpty()) {
      diagnostics.warning(
          "targeted",
          "The plan is limited to its targets",
          "Other changes may be waiting. Plan again without -target to see them.",
          null);
    }
  }
}
