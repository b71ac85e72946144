package dev.sutler.cli.operator;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.server.Maintenance;
import dev.sutler.server.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sutler backup}. */
@Command(
    description =
        "Runs go on meanwhile. The backup does not hold the key: keep a copy of that apart from it.")
public final class BackupCommand extends CliCommand {

  @Parameters(paramLabel = "FILE", description = "Where to write. An earlier backup is replaced.")
  String path = "";

  @Override
  public int run(CommandContext context) {
    if (path.equals("-")) {
      throw new CommandException("A backup cannot go to the standard output. Name a file.");
    }
    Settings settings = context.settings();
    Maintenance.BackedUp backup = new Maintenance(settings).backUp(context.folder().resolve(path));
    Terminal terminal = context.terminal();
    terminal.line(
        "Backed up %d %s to %s."
            .formatted(backup.stacks(), backup.stacks() == 1 ? "stack" : "stacks", path));
    if (backup.openRuns() > 0) {
      terminal.line(
          "Runs that are open in it, and that a restore would close: " + backup.openRuns() + ".");
    }
    terminal.line(
        "It opens only with the key %s in %s. Keep a copy of that file apart from it."
            .formatted(backup.key(), settings.keyFile()));
    return SUCCESS;
  }
}
