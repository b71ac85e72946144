package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.cli.view.RunPrinter;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.server.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler logs}. */
@Command(description = "Prints the run's plan, progress and output so far. Needs no server.")
public final class LogsCommand extends RunCommand {
  @Mixin final RunChoice choice = new RunChoice();

  @Override
  public int run(CommandContext context) {
    print(context, choice.find(context));
    return SUCCESS;
  }

  /** Returns whether the run has ended in success. */
  static boolean print(CommandContext context, RunRecord run) {
    RunPrinter printer =
        new RunPrinter(context, ServerLocator.asTheyAre(context), /* following= */ false);
    printer.printNews(run);
    if (context.runs().isPruned(run.id())) {
      context
          .terminal()
          .notice(
              "This run's plan and log have been pruned, as it is older than %s. `sutler events` still has its events."
                  .formatted(Settings.RETENTION));
    }
    if (run.end() == null) {
      context.terminal().notice("The run is still open. `sutler attach` follows it.");
      return false;
    }
    return printer.printEnd(run);
  }
}
