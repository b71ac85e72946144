package dev.sutler.activities.apply;

import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.State;

/** Carries out the operations of one plan. Thread-safe. It stores nothing. */
public final class Applier {

  /** {@code state} is the present one, with the plan's updated records and without the vanished. */
  public Applier(RunInputs inputs, Plan plan, State state) {}

  /** To be called with each instance that is saved. */
  public void saved(Instance instance) {}

  /** To be called with each instance that is removed. */
  public void removed(Instance instance) {}

  /** The record, {@code creating} and with null attributes, to write down before a create. */
  public Instance pending(Operation operation) {
    throw new UnsupportedOperationException();
  }

  /** Whether {@link #create} may be called again for an instance that was left {@code creating}. */
  public boolean repeatsCreateSafely(Operation operation) {
    throw new UnsupportedOperationException();
  }

  /** The new instance is {@code provisioning} if it has steps to run, and else {@code ready}. */
  public ApplyResult create(Operation operation) {
    throw new UnsupportedOperationException();
  }

  /** The instance keeps its status. */
  public ApplyResult update(Operation operation) {
    throw new UnsupportedOperationException();
  }

  /** Deletes the object, once its hooks have run. */
  public ApplyResult delete(Instance instance) {
    throw new UnsupportedOperationException();
  }

  /**
   * Evaluates a creation step or, for a destroy, a hook.
   *
   * @throws DiagnosticsException whose message is ready to be shown
   */
  public EvaluatedStep step(Operation operation, Instance instance, int number) {
    throw new UnsupportedOperationException();
  }

  /** The outputs as they are now. */
  public Outputs outputs() {
    throw new UnsupportedOperationException();
  }
}
