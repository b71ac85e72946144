package dev.sutler.workflows;

import io.temporal.worker.Worker;

/** Registers Sutler's workflows. */
public final class Workflows {

  private Workflows() {}

  public static void registerOn(Worker worker) {
    worker.registerWorkflowImplementationTypes(
        Run.Applying.class, Run.Destroying.class, Run.Planning.class, BatchLifecycle.class);
  }
}
