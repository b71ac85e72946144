package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.schemas.Approval;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How an apply or a destroy goes: when it stops to ask, and whether the command stays with it. */
final class ChangeFlags {
  @Option(names = "-auto-approve", order = 1, description = "Go ahead without asking.")
  boolean automatic;

  @Option(
      names = "-approval",
      order = 2,
      paramLabel = "WHEN",
      description = "Ask always (the default), if destructive, if tainted, or never.")
  @Nullable String when;

  @Option(
      names = "-detach",
      order = 3,
      description = "Print the run's id once it is queued, and leave it to go on.")
  boolean detach;

  /** Starts the order, and returns the command's exit status. */
  int carryOut(Context context, Control control, RunFlags flags, Supplier<Order> order) {
    if (detach) {
      Runner.detach(context, control, order);
      return Action.SUCCESS;
    }
    return Runner.run(context, control, flags.mayAsk(), order).isPresent()
        ? Action.SUCCESS
        : Action.FAILURE;
  }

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
