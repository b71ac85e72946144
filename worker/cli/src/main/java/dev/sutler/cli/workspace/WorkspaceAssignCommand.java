package dev.sutler.cli.workspace;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.folder.StackFlag;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sutler workspace assign}. */
@Command(
    description =
        "That version kept every state in the default workspace. It moves with its hooks, captures, pinned host keys and runs.")
public final class WorkspaceAssignCommand extends CliCommand {
  @Mixin final StackFlag stack = new StackFlag();

  @Parameters(paramLabel = "NAME", description = "The workspace.")
  String name = "";

  @Override
  public int run(CommandContext context) {
    WorkspaceId workspace =
        new WorkspaceId(stack.forReading(context), WorkspaceName.require("NAME", name));
    int count = context.services().workspaces().assign(workspace).size();
    context
        .terminal()
        .line(
            TextStyle.GOOD,
            "The workspace \"%s\" of the stack %s has the state's %d %s."
                .formatted(name, workspace.stack(), count, count == 1 ? "instance" : "instances"));
    if (!workspace.isDefault()) {
      context
          .terminal()
          .caution(
              "Read the next plan before you apply: terraform.workspace was \"default\" under 0.1.0 and is \"%s\" now, so whatever was named after it will be changed or replaced."
                  .formatted(name));
    }
    return SUCCESS;
  }
}
