package dev.sutler.runtime.service;

import java.util.Optional;

/** Shows a run's plan to those who review it. Not found until the run has a plan. */
public interface PlanService {

  /** As {@code show -json} prints it. Sensitive values need the role {@code secrets}. */
  String json(String runId);

  /** As {@code plan} prints it, with sensitive values masked for every caller. */
  String text(String runId);

  /**
   * The git commit or the catalog entry's digest that the run was planned from. Empty until the run
   * has its files, and for other sources.
   */
  Optional<String> revision(String runId);
}
