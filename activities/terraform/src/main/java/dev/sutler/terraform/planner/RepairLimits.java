package dev.sutler.terraform.planner;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.RemainingWork;
import dev.sutler.terraform.state.Instance;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the plan of a repair to a failed run's {@link RemainingWork}. Any other plan is left free.
 */
final class RepairLimits {
  private final boolean free;
  private final Map<InstanceAddress, RemainingWork.Need> needs = new HashMap<>();
  private final Set<String> removals = new HashSet<>();

  RepairLimits(PlanOptions options) {
    RemainingWork remainder = options.remainder();
    free = remainder == null;
    if (remainder == null) {
      return;
    }

    for (RemainingWork.Undone undone : remainder.work()) {
      if (undone.need() == RemainingWork.Need.REMOVAL) {
        removals.add(undone.instanceId());
      } else {
        needs.put(undone.address(), undone.need());
      }
    }
  }

  boolean mayChange(InstanceAddress address) {
    return free || needs.containsKey(address);
  }

  boolean mayRemove(Instance instance) {
    return free || removals.contains(instance.id());
  }

  boolean needs(InstanceAddress address, RemainingWork.Need need) {
    return needs.get(address) == need;
  }
}
