package dev.sutler.cli.state;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.LockFlags;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.service.StateVersion;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.State;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sutler state rollback}. */
@Command(description = "No object is touched, and another rollback undoes this one.")
public final class StateRollbackCommand extends CliCommand {
  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();
  @Mixin final LockFlags lock = new LockFlags();

  @Parameters(paramLabel = "SERIAL", description = "A serial from `sutler state history`.")
  String serial = "";

  @Override
  public int run(CommandContext context) {
    if (!serial.matches("[0-9]{1,18}")) {
      throw new CommandException("SERIAL must be a number that `sutler state history` lists.");
    }
    WorkspaceId chosen = workspace.forReading(context);
    lock.await(context, chosen);
    StateService states = context.states();
    State before = states.read(chosen);
    StateVersion made = states.rollBack(chosen, Long.parseLong(serial));
    Terminal terminal = context.terminal();
    terminal.line(
        TextStyle.GOOD,
        "Rolled back to serial %s. The state now has serial %d.".formatted(serial, made.serial()));
    StateDifferences.between(before, states.read(chosen)).forEach(terminal::line);
    terminal.notice("No object was touched. `sutler plan` shows what an apply would now do.");
    return SUCCESS;
  }
}
