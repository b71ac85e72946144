package dev.sutler.cli.folder;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which workspace of which stack a command is about. */
public final class WorkspaceFlags {
  @Mixin public final StackFlag stack = new StackFlag();

  @Option(
      names = "-workspace",
      order = 90,
      paramLabel = "NAME",
      description = "The workspace. By default TF_WORKSPACE, or the one that is selected.")
  public @Nullable String named;

  /** The workspace's name, whatever the stack. */
  public String name(CommandContext context) {
    return named != null
        ? WorkspaceName.require("-workspace", named)
        : new WorkspaceChoice(context).current();
  }

  /** The workspace, in the stack of {@link StackFlag#forReading}. */
  public WorkspaceId forReading(CommandContext context) {
    return in(stack.forReading(context), context);
  }

  /** The workspace, in the stack of {@link StackFlag#forWriting}. */
  public WorkspaceId forWriting(CommandContext context) {
    String name = stack.forWriting(context);
    if (context.services().stacks().wasDeleted(name)) {
      context
          .terminal()
          .caution("The stack %s has been deleted. This starts a new, empty one.".formatted(name));
    }
    return in(name, context);
  }

  /**
   * Those of the flags that were given, each after a space, for a command that the user is to type.
   */
  public String asGiven() {
    return (stack.named == null ? "" : " -stack=" + stack.named)
        + (named == null ? "" : " -workspace=" + quoted(named));
  }

  /** A workspace's name, or a path with one in it, as a word for a shell. Neither holds a quote. */
  public static String quoted(String word) {
    return word.matches("[\\w./-]+") ? word : "'" + word + "'";
  }

  /** The workspace in that stack. Refused if it is new, and a state from 0.1.0 may be its own. */
  public WorkspaceId in(String stackName, CommandContext context) {
    WorkspaceId workspace = new WorkspaceId(stackName, name(context));
    if (!workspace.isDefault()) {
      context.services().workspaces().refuseToBypassUnassignedState(workspace);
    }
    return workspace;
  }
}
