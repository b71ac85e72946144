package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.render.PlanJson;
import dev.sutler.activities.render.PlanText;
import dev.sutler.activities.render.StateJson;
import dev.sutler.activities.render.StateText;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.language.config.Configuration;
import dev.sutler.worker.terminal.Terminal;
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
    Terminal terminal = context.terminal();
    boolean colour = terminal.hasColour();
    if (planFile == null) {
      State state = context.state(stack.forReading(context));
      if (json) {
        terminal.json(StateJson.render(state) + "\n");
      } else {
        terminal.page(StateText.render(state, colour));
      }
    } else {
      try (Control control = context.openControl()) {
        SavedPlan saved = control.fromPlanFile(planFile, context.read("plan file", planFile));
        if (json) {
          terminal.json(asJson(saved));
        } else {
          terminal.page(PlanText.render(saved.plan(), colour));
        }
      }
    }
    return SUCCESS;
  }

  private static String asJson(SavedPlan saved) {
    Configuration configuration = Configuration.load(saved.basis().configuration());
    return PlanJson.render(saved.plan(), configuration, saved.basis().variables(), saved.madeAt())
        + "\n";
  }
}
