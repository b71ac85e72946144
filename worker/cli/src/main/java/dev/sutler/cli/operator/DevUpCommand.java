package dev.sutler.cli.operator;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import picocli.CommandLine.Command;

/** {@code sutler dev up}. */
@Command(
    description =
        "Starts whichever part is missing, on the ports it had, and returns when all are ready. Their data and logs are in SUTLER_HOME (by default ~/.sutler).")
public final class DevUpCommand extends CliCommand {
  @Override
  public int run(CommandContext context) {
    context.terminal().line(DevStatusCommand.table(context.localStack().up(), context).toString());
    return SUCCESS;
  }
}
