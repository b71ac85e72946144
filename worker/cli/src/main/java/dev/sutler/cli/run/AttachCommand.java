package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.runtime.document.RunRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler attach}. */
@Command(
    description =
        "Shows the run from its beginning, and exits as the run does. Ctrl-C cancels the run.")
public final class AttachCommand extends RunCommand {
  @Mixin final RunChoice choice = new RunChoice();

  @Override
  public int run(CommandContext context) {
    RunRecord run = choice.find(context);
    boolean succeeded =
        run.end() != null
            ? LogsCommand.print(context, run)
            : RunLauncher.attach(context, run).isPresent();
    return succeeded ? SUCCESS : FAILURE;
  }
}
