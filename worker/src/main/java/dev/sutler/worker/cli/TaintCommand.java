package dev.sutler.worker.cli;

import dev.sutler.activities.control.StateEdits;
import dev.sutler.language.address.InstanceAddress;
import picocli.CommandLine.Command;

/** {@code sutler taint}. */
@Command(description = "The change is announced on Kafka once a worker runs.")
final class TaintCommand extends MarkCommand {
  @Override
  boolean mark(StateEdits edits, InstanceAddress instance) {
    return edits.taint(instance);
  }

  @Override
  String outcome() {
    return "is tainted, and the next apply will replace it.";
  }
}
