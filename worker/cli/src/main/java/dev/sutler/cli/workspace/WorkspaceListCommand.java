package dev.sutler.cli.workspace;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.folder.FolderWorkspaces;
import dev.sutler.cli.folder.StackFlag;
import dev.sutler.cli.folder.WorkspaceChoice;
import dev.sutler.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler workspace list}. */
@Command(description = "A star marks the chosen one. Those in terraform.tfstate.d are listed too.")
public final class WorkspaceListCommand extends CliCommand {
  @Mixin final StackFlag stack = new StackFlag();

  @Override
  public int run(CommandContext context) {
    WorkspaceChoice choice = new WorkspaceChoice(context);
    String current = choice.overriding().orElseGet(choice::selected);
    Terminal terminal = context.terminal();
    stack.forPreparing(context);
    for (String name : new FolderWorkspaces(context, stack).names()) {
      terminal.line((name.equals(current) ? "* " : "  ") + name);
    }
    terminal.line("");
    if (choice.overriding().isPresent()) {
      terminal.notice(
          "The active workspace is being overridden using the TF_WORKSPACE environment variable.");
    }
    return SUCCESS;
  }
}
