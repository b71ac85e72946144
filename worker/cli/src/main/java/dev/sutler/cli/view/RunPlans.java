package dev.sutler.cli.view;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Role;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.render.PlanText;
import java.util.Optional;

/** Gets of a run's plan what the caller may see. There is none once it has been pruned. */
record RunPlans(CommandContext context) {
  /** Its addresses and actions. It may lack everything else. */
  Optional<Plan> actionsOf(RunRecord run) {
    return context.isRemote()
        ? context.services().runViews().planWithoutValues(run.id())
        : context.runs().plan(run.id()).map(SavedPlan::plan);
  }

  Optional<String> textOf(RunRecord run) {
    if (context.caller().has(Role.ADMIN)) {
      boolean colour = context.terminal().hasColour();
      return context
          .runs()
          .plan(run.id())
          .map(saved -> PlanText.render(saved.plan(), run.workspaceId(), colour));
    }
    try {
      return Optional.of(context.services().plans().text(run.id()));
    } catch (ServiceException e) {
      if (e.reason() != ServiceException.Reason.NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
