package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.worker.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler logs}. */
@Command(description = "Prints the run's plan, progress and output so far. Needs no server.")
final class LogsCommand extends RunAction {
  @Mixin final RunChoice choice = new RunChoice();

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      print(context, control, choice.find(context, control));
      return SUCCESS;
    }
  }

  /** Returns whether the run has ended in success. */
  static boolean print(Context context, Control control, RunRecord run) {
    RunPrinter printer =
        new RunPrinter(context, control, Servers.asTheyAre(context), /* following= */ false);
    printer.printNews(run);
    if (control.isPruned(run.id())) {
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
