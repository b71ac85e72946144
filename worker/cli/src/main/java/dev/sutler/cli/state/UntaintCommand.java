package dev.sutler.cli.state;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.runtime.service.StateService;
import dev.sutler.schemas.WorkspaceId;
import picocli.CommandLine.Command;

/** {@code sutler untaint}. */
@Command(description = "It then counts as ready. Steps that had not run are not made up for.")
public final class UntaintCommand extends MarkCommand {
  @Override
  boolean mark(StateService states, WorkspaceId workspace, InstanceAddress instance) {
    return states.untaint(workspace, instance);
  }

  @Override
  String outcome() {
    return "is no longer tainted.";
  }
}
