package dev.sutler.cli.workspace;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.LockFlags;
import dev.sutler.cli.folder.FolderSchemas;
import dev.sutler.cli.folder.FolderWorkspaces;
import dev.sutler.cli.folder.StackFlag;
import dev.sutler.cli.folder.WorkspaceChoice;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import dev.sutler.terraform.statefile.StateFile;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler workspace new}. */
@Command(description = "A workspace has its own state, lock and runs.")
public final class WorkspaceNewCommand extends CliCommand {
  @Mixin final StackFlag stack = new StackFlag();
  @Mixin final LockFlags lock = new LockFlags();

  @Option(
      names = "-state",
      order = 1,
      paramLabel = "FILE",
      description = "Copy this Terraform state file into it.")
  String state = "";

  @Parameters(paramLabel = "NAME", description = "The workspace.")
  String name = "";

  @Override
  public int run(CommandContext context) {
    WorkspaceName.require("NAME", name);
    if (!new WorkspaceChoice(context).overriding().orElse(name).equals(name)) {
      throw new CommandException(
          "The workspace is overridden by TF_WORKSPACE. To make another, unset that variable, or set it to the new name.");
    }
    FolderWorkspaces workspaces = new FolderWorkspaces(context, stack);
    lock.await(context, new WorkspaceId(stack.forCreating(context), name));
    if (workspaces.names().contains(name)) {
      throw new CommandException(
          "Workspace \"%s\" already exists. `sutler workspace select` chooses it.".formatted(name));
    }
    workspaces.create(name, state.isEmpty() ? Optional.empty() : Optional.of(copyOfState(context)));
    return SUCCESS;
  }

  /** As in Terraform, the copy has a lineage of its own. */
  private StateFile copyOfState(CommandContext context) {
    StateFile file =
        StateFile.read(
            state,
            context.read("state file", state),
            new FolderSchemas(context),
            context.terminal()::warn);
    return new StateFile("", 0, file.state());
  }
}
