package dev.sutler.cli.workspace;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.folder.FolderWorkspaces;
import dev.sutler.cli.folder.StackFlag;
import dev.sutler.cli.folder.WorkspaceChoice;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.schemas.WorkspaceName;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler workspace select}. */
@Command(description = "The choice is kept in .terraform/environment, so Terraform shares it.")
public final class WorkspaceSelectCommand extends CliCommand {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-or-create", order = 1, description = "Make the workspace if it does not exist.")
  boolean orCreate;

  @Parameters(paramLabel = "NAME", description = "The workspace.")
  String name = "";

  @Override
  public int run(CommandContext context) {
    WorkspaceName.require("NAME", name);
    WorkspaceChoice choice = new WorkspaceChoice(context);
    if (choice.overriding().isPresent()) {
      throw new CommandException(
          "The workspace is overridden by TF_WORKSPACE. To select one, change or unset that variable.");
    }
    if (orCreate) {
      stack.forCreating(context);
    } else {
      stack.forPreparing(context);
    }
    FolderWorkspaces workspaces = new FolderWorkspaces(context, stack);
    if (workspaces.names().contains(name)) {
      if (!name.equals(choice.selected())) {
        choice.select(name);
        context.terminal().line(TextStyle.GOOD, "Switched to workspace \"%s\".".formatted(name));
      }
    } else if (orCreate) {
      workspaces.create(name, Optional.empty());
    } else {
      workspaces.refuseToBypassUnassignedState(name);
      throw FolderWorkspaces.missing(name);
    }
    return SUCCESS;
  }
}
