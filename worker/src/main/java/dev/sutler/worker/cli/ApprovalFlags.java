package dev.sutler.worker.cli;

import dev.sutler.schemas.Approval;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** When an apply or a destroy stops to ask. */
final class ApprovalFlags {
  @Option(names = "-auto-approve", order = 1, description = "Go ahead without asking.")
  boolean automatic;

  @Option(
      names = "-approval",
      order = 2,
      paramLabel = "WHEN",
      description = "Ask always (the default), if destructive, if tainted, or never.")
  @Nullable String when;

  Approval approval() {
    if (when == null) {
      return automatic ? Approval.NEVER : Approval.ALWAYS;
    }
    Approval approval =
        Arrays.stream(Approval.values())
            .filter(known -> known.toString().equals(when))
            .findFirst()
            .orElseThrow(
                () -> new CommandException("-approval is always, destructive, tainted or never."));
    if (automatic && approval != Approval.NEVER) {
      throw new CommandException("-auto-approve means -approval=never. Give only one of the two.");
    }
    return approval;
  }
}
