package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.schemas.RunKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler destroy}. */
@Command(
    description = "Shows what would go, asks for a yes, and follows the run. Ctrl-C cancels it.")
public final class DestroyCommand extends RunCommand {
  @Mixin final ChangeFlags change = new ChangeFlags();
  @Mixin final RunFlags flags = new RunFlags();

  @Override
  public int run(CommandContext context) {
    return change.start(
        context,
        flags,
        () -> PreparedRun.ofFolder(context, flags, RunKind.DESTROY, change.approval(context)));
  }
}
