package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.run.PlanViews;
import dev.sutler.runtime.run.Revisions;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.PlanService;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.table.Documents;
import dev.sutler.schemas.Role;
import java.util.Optional;

/** Renders plans from the store. */
record DirectPlanService(ServiceStore store, Caller caller) implements PlanService {
  @Override
  public String json(String runId) {
    PlanViews plan = planOf(runId);
    return (caller.has(Role.SECRETS) ? plan.json() : plan.maskedJson()) + "\n";
  }

  @Override
  public String text(String runId) {
    return planOf(runId).maskedText();
  }

  @Override
  public Optional<String> revision(String runId) {
    RunRecord run = run(runId);
    return store.read(tables -> Revisions.of(tables, run));
  }

  private PlanViews planOf(String runId) {
    RunRecord run = run(runId);
    return new PlanViews(
        store
            .read(tables -> tables.documents().find(runId, Documents.PLAN))
            .orElseThrow(() -> ServiceException.notFound(whyNoPlan(run))),
        store.read(tables -> tables.states().outputMasks(run.workspaceId())));
  }

  private static String whyNoPlan(RunRecord run) {
    if (run.end() == null) {
      return "The run %s has no plan yet: it is %s. Ask again later."
          .formatted(run.id(), run.status());
    }
    return run.planDigest() == null
        ? "The run %s ended before it had a plan. Its error says why.".formatted(run.id())
        : "The plan of the run %s has been pruned. Only its result is kept.".formatted(run.id());
  }

  private RunRecord run(String runId) {
    caller.require(Role.READ);
    return store
        .read(tables -> new RunAccess(caller).find(tables, runId))
        .orElseThrow(() -> RunAccess.unknown(runId));
  }
}
