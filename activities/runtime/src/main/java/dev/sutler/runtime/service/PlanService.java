package dev.sutler.runtime.service;

/** Shows a run's plan to those who review it. Not found until the run has a plan. */
public interface PlanService {

  /** As {@code show -json} prints it. Sensitive values need the role {@code secrets}. */
  String json(String runId);

  /** As {@code plan} prints it, with sensitive values masked for every caller. */
  String text(String runId);
}
