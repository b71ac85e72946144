package dev.sutler.cli.workspace;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.folder.WorkspaceChoice;

/** {@code sutler workspace show}. */
public final class WorkspaceShowCommand extends CliCommand {
  @Override
  public int run(CommandContext context) {
    context.terminal().line(new WorkspaceChoice(context).current());
    return SUCCESS;
  }
}
