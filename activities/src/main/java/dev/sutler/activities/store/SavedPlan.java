package dev.sutler.activities.store;

import dev.sutler.activities.plan.Plan;

/**
 * A plan with all that is needed to apply it.
 *
 * @param serial the serial of the state that it was made from
 */
public record SavedPlan(String stack, long serial, RunInputs inputs, Plan plan) {}
