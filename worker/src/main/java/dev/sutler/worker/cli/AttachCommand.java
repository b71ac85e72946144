package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler attach}. */
@Command(
    description =
        "Shows the run from its beginning, and exits as the run does. Ctrl-C cancels the run.")
final class AttachCommand extends RunAction {
  @Mixin final RunChoice choice = new RunChoice();

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      RunRecord run = choice.find(context, control);
      boolean succeeded =
          run.end() != null
              ? LogsCommand.print(context, control, run)
              : Runner.attach(context, control, run).isPresent();
      return succeeded ? SUCCESS : FAILURE;
    }
  }
}
