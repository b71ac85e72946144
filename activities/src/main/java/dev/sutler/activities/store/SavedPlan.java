package dev.sutler.activities.store;

import dev.sutler.activities.plan.Plan;
import java.time.Instant;

/**
 * A plan with all that is needed to apply it.
 *
 * @param serial the serial of the state that it was made from
 * @param pins the providers that it was made with, as the text of a lock file
 */
public record SavedPlan(
    String stack, long serial, Instant madeAt, PlanBasis basis, Plan plan, String pins) {
  public SavedPlan with(PlanBasis other) {
    return new SavedPlan(stack, serial, madeAt, other, plan, pins);
  }
}
