package dev.sutler.runtime.service;

import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.plan.Plan;
import java.util.Optional;

/** What a command needs, besides the log, to find and show a run with few roles. */
public interface RunViewService {
  /** How the worker links to runs in the Temporal UI. */
  HistoryLinks links();

  /** What the run's plan does to each instance and output, with no value and no step. */
  Optional<Plan> planWithoutValues(String runId);

  /** The id of the workspace's open run, for a caller who may cancel or answer it but not read. */
  Optional<String> openRunId(WorkspaceId workspace);

  /**
   * The digest that an answer to the run would name, if it waits. It needs {@code approve}, and no
   * right to read the run.
   */
  Optional<String> awaitedDigest(String runId);
}
