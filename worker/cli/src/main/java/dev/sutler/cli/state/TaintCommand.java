package dev.sutler.cli.state;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.runtime.service.StateService;
import dev.sutler.schemas.WorkspaceId;
import picocli.CommandLine.Command;

/** {@code sutler taint}. */
@Command(description = "The change is announced on Kafka once a worker runs.")
public final class TaintCommand extends MarkCommand {
  @Override
  boolean mark(StateService states, WorkspaceId workspace, InstanceAddress instance) {
    return states.taint(workspace, instance);
  }

  @Override
  String outcome() {
    return "is tainted, and the next apply will replace it.";
  }
}
