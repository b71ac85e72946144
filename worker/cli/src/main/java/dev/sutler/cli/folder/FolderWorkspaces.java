package dev.sutler.cli.folder;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.runtime.service.WorkspaceService;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.statefile.StateFile;
import java.util.List;
import java.util.Optional;

/**
 * A stack's workspaces as a folder sees them: those in the store, and those that Terraform has
 * left.
 */
public record FolderWorkspaces(CommandContext context, StackFlag stack) {
  public List<String> names() {
    return service()
        .names(stack.forReading(context), new LocalBackend(context.folder()).workspaces());
  }

  private WorkspaceService service() {
    return context.services().workspaces();
  }

  /** Refuses a workspace that the store lacks, if a state from 0.1.0 may be its own. */
  public void refuseToBypassUnassignedState(String name) {
    service().refuseToBypassUnassignedState(new WorkspaceId(stack.forReading(context), name));
  }

  /** Makes the workspace, with the file's state if there is one, and selects it. */
  public void create(String name, Optional<StateFile> file) {
    WorkspaceChoice choice = new WorkspaceChoice(context);
    if (service().hasUnassignedState(stack.forReading(context))) {
      // Asking for a new workspace is answer enough, unless Terraform may have had that one.
      refuseToBypassUnassignedState(choice.current());
      if (new ConfigurationFolder(context).backend().isPresent()) {
        refuseToBypassUnassignedState(name);
      }
      context
          .terminal()
          .caution(
              "The state from Sutler 0.1.0 stays in the default workspace. If it is this one's, move it: sutler workspace assign -stack=%s %s"
                  .formatted(stack.forReading(context), WorkspaceFlags.quoted(name)));
    }
    WorkspaceId workspace = new WorkspaceId(stack.forWriting(context), name);
    file.ifPresentOrElse(
        state -> context.states().push(workspace, state, /* force= */ false),
        () -> service().create(workspace));
    choice.select(name);
    context
        .terminal()
        .line(TextStyle.GOOD, "Created and switched to workspace \"%s\"!".formatted(name));
  }

  public static CommandException missing(String name) {
    return new CommandException(
        "Workspace \"%s\" doesn't exist. `sutler workspace list` shows those that do, and `sutler workspace new` makes one."
            .formatted(name));
  }
}
