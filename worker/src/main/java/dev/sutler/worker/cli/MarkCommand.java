package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.control.StateEdits;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.worker.terminal.Style;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What taint and untaint share: they change the mark on one instance, with no server. */
abstract class MarkCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(
      names = "-allow-missing",
      order = 1,
      description = "Succeed if there is no such instance.")
  boolean allowMissing;

  @Parameters(paramLabel = "ADDRESS", description = "An instance, as `sutler state list` shows it.")
  String address = "";

  /** Returns false if there is no such instance. */
  abstract boolean mark(StateEdits edits, InstanceAddress instance);

  /** What to say of the instance afterwards. */
  abstract String outcome();

  @Override
  final int run(Context context) {
    InstanceAddress instance = Addresses.parse(address);
    try (Control control = context.openControl()) {
      if (mark(control.edit(stack.forReading(context), context.actor()), instance)) {
        context.terminal().line(instance + " " + outcome());
        return SUCCESS;
      }
    }
    String missing =
        "The stack has no instance %s. `sutler state list` shows those it has.".formatted(instance);
    if (!allowMissing) {
      throw new CommandException(missing);
    }
    context.terminal().notice(Style.CAUTION, missing);
    return SUCCESS;
  }
}
