package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler logs}. */
@Command(description = "Prints the run's plan, progress and output so far. Needs no server.")
final class LogsCommand extends Action {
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
    RunPrinter printer = new RunPrinter(context, control, Servers.asTheyAre(context));
    printer.printNews(run);
    if (run.end() == null) {
      context.terminal().notice("The run is still open. `sutler attach` follows it.");
      return false;
    }
    return printer.printEnd(run);
  }
}
