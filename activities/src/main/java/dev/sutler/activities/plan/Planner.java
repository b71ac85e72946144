package dev.sutler.activities.plan;

import dev.sutler.activities.state.State;

/** Compares a configuration with a state. */
public final class Planner {
  private Planner() {}

  /**
   * Validates, refreshes and plans.
   *
   * @throws DiagnosticsException with all the mistakes found
   */
  public static Plan plan(RunInputs inputs, State state, PlanOptions options) {
    throw new UnsupportedOperationException();
  }
}
