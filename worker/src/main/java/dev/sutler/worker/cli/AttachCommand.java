package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler attach}. */
@Command(
    description =
        "Shows the run from its beginning, and exits as the run does. Ctrl-C cancels the run.")
final class AttachCommand extends Action {
  @Mixin final RunChoice choice = new RunChoice();

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      RunRecord run = choice.find(context, control);
      if (run.end() != null) {
        return LogsCommand.print(context, control, run) ? SUCCESS : FAILURE;
      }
      try (Line line = new Line(context, control)) {
        Follower follower =
            new Follower(context, control, line, run.id(), Follower.Asking.NOT_AT_ALL);
        RunPrinter printer = new RunPrinter(context.terminal(), control, line.servers());
        return printer.printEnd(follower.follow(CompletableFuture.allOf(), printer))
            ? SUCCESS
            : FAILURE;
      }
    }
  }
}
