package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.render.PlanJson;
import dev.sutler.activities.render.PlanText;
import dev.sutler.activities.render.StateJson;
import dev.sutler.activities.render.StateText;
import dev.sutler.activities.state.State;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler show}. */
@Command(description = "Sensitive values are hidden, except with -json.")
final class ShowCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-json", order = 1, description = "Print Terraform's JSON format.")
  boolean json;

  @Parameters(arity = "0..1", paramLabel = "PLAN", description = "A file from `sutler plan -out`.")
  @Nullable String planFile;

  @Override
  int run(Context context) {
    boolean colour = context.terminal().hasColour();
    if (planFile == null) {
      State state = context.state(stack.forReading(context));
      context
          .terminal()
          .raw(json ? StateJson.render(state) + "\n" : StateText.render(state, colour));
    } else {
      try (Control control = context.openControl()) {
        Plan plan = control.fromPlanFile(planFile, context.read("plan file", planFile)).plan();
        context.terminal().raw(json ? PlanJson.render(plan) + "\n" : PlanText.render(plan, colour));
      }
    }
    return SUCCESS;
  }
}
