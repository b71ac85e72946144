package dev.sutler.activities.plan;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import java.util.List;

/**
 * What a user asks of a plan.
 *
 * @param repair whether tainted instances are kept and their steps go on
 * @param replace instances to replace although nothing about them has changed
 * @param targets what the plan is limited to
 * @param refresh whether providers are asked what has become of their objects
 */
public record PlanOptions(
    boolean destroy,
    boolean repair,
    List<InstanceAddress> replace,
    List<Target> targets,
    boolean refresh,
    boolean skipDestroyHooks) {

  public static final PlanOptions APPLY =
      new PlanOptions(false, false, List.of(), List.of(), true, false);
  public static final PlanOptions DESTROY =
      new PlanOptions(true, false, List.of(), List.of(), true, false);

  public PlanOptions {
    replace = List.copyOf(replace);
    targets = List.copyOf(targets);
  }
}
