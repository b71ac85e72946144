package dev.sutler.cli.state;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.language.config.Configuration;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.terraform.render.PlanJson;
import dev.sutler.terraform.render.PlanText;
import dev.sutler.terraform.render.StateJson;
import dev.sutler.terraform.render.StateText;
import dev.sutler.terraform.state.State;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler show}. */
@Command(description = "Sensitive values are hidden, except with -json.")
public final class ShowCommand extends CliCommand {
  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();

  @Option(names = "-json", order = 1, description = "Print Terraform's JSON format.")
  boolean json;

  @Parameters(arity = "0..1", paramLabel = "PLAN", description = "A file from `sutler plan -out`.")
  @Nullable String planFile;

  @Override
  public int run(CommandContext context) {
    Terminal terminal = context.terminal();
    boolean colour = terminal.hasColour();
    if (planFile == null) {
      State state = context.visibleState(workspace.forReading(context));
      if (json) {
        terminal.json(StateJson.render(state) + "\n");
      } else {
        terminal.page(StateText.render(state, colour));
      }
    } else {
      SavedPlan saved = context.readPlan(planFile);
      if (json) {
        terminal.json(asJson(saved));
      } else {
        terminal.page(PlanText.render(saved.plan(), saved.workspaceId(), colour));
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
