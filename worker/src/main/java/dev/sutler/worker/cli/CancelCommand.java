package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler cancel}. */
@Command(
    description =
        "Kills the run's steps, taints their instances, and returns once the stack is free.")
final class CancelCommand extends Action {
  @Mixin final RunChoice choice = new RunChoice();

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      RunRecord run = choice.find(context, control);
      if (run.end() != null) {
        throw new CommandException(
            "The run %s has already ended: %s.".formatted(run.id(), RunsCommand.standing(run)));
      }
      try (Line line = new Line(context, control)) {
        Delays delays = new Delays(context, control);
        delays.explainUntil(line.cancel(run.id()), run.id());
        RunRecord ended = delays.explainUntil(run.id(), found -> found.end() != null);
        context
            .terminal()
            .line("The run %s has ended: %s.".formatted(run.id(), RunsCommand.standing(ended)));
        return SUCCESS;
      }
    }
  }
}
