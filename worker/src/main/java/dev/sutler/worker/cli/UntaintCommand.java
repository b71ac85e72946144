package dev.sutler.worker.cli;

import dev.sutler.activities.control.StateEdits;
import dev.sutler.language.address.InstanceAddress;
import picocli.CommandLine.Command;

/** {@code sutler untaint}. */
@Command(description = "It then counts as ready. Steps that had not run are not made up for.")
final class UntaintCommand extends MarkCommand {
  @Override
  boolean mark(StateEdits edits, InstanceAddress instance) {
    return edits.untaint(instance);
  }

  @Override
  String outcome() {
    return "is no longer tainted.";
  }
}
