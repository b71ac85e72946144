package dev.sutler.cli.operator;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import picocli.CommandLine.Command;

/** {@code sutler dev down}. */
@Command(description = "Open runs wait, and go on when the local stack is next started.")
public final class DevDownCommand extends CliCommand {
  @Override
  public int run(CommandContext context) {
    boolean wasUp = context.localStack().down();
    context
        .terminal()
        .line(wasUp ? "The local stack is stopped." : "The local stack is not running.");
    return SUCCESS;
  }
}
