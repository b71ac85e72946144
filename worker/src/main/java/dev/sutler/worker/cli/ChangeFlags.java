package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.schemas.Approval;
import dev.sutler.worker.terminal.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

  @Option(
      names = "-forget-host-key",
      order = 27,
      paramLabel = "ADDRESS",
      description =
          "First clear the host keys pinned for this instance, resource or module. May be repeated.")
  List<String> unpinned = new ArrayList<>();

  /** Starts the order, and returns the command's exit status. */
  int carryOut(Context context, Control control, RunFlags flags, Supplier<Order> ordering) {
    Supplier<Order> order =
        () -> {
          Order made = ordering.get();
          forgetHostKeys(context, control, flags);
          return made;
        };
    if (detach) {
      Runner.detach(context, control, order);
      return Action.SUCCESS;
    }
    return Runner.run(context, control, flags.mayAsk(), order).isPresent()
        ? Action.SUCCESS
        : Action.FAILURE;
  }

  private void forgetHostKeys(Context context, Control control, RunFlags flags) {
    if (!unpinned.isEmpty()) {
      control
          .edit(flags.stack.forReading(context), context.actor())
          .forgetHostKeys(unpinned.stream().map(Addresses::target).toList())
          .forEach(
              instance ->
                  context
                      .terminal()
                      .notice(
                          Style.CAUTION,
                          instance.address() + " will trust the next host key that it sees."));
    }
  }

  Approval approval(Context context) {
    if (when == null && !automatic && !detach && context.messages() != null) {
      throw new CommandException(
          "With -json nobody can be asked for approval.\nAdd -auto-approve, apply a saved plan, or add -approval=WHEN and answer with `sutler approve`.");
    }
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
