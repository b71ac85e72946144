package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.statefile.StateFile;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler state pull}. */
@Command(description = "The output holds sensitive values in the clear.")
final class StatePullCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Override
  int run(Context context) {
    Terminal terminal = context.terminal();
    Optional<StateFile> file;
    try (Control control = context.openControl()) {
      file = control.stateFile(stack.forReading(context));
    }
    if (file.isEmpty()) {
      terminal.notice(Style.CAUTION, "The stack has no state. Check the folder, or -stack.");
      return SUCCESS;
    }
    terminal.json(
        file.get()
            .write(
                new FolderSchemas(context),
                warning -> terminal.notice(Style.CAUTION, "Warning: " + warning)));
    if (terminal.isClosed()) {
      throw new CommandException("Not all of the state could be written. Do not use the output.");
    }
    return SUCCESS;
  }
}
