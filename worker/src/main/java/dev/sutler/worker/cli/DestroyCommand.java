package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.schemas.RunKind;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler destroy}. */
@Command(
    description = "Shows what would go, asks for a yes, and follows the run. Ctrl-C cancels it.")
final class DestroyCommand extends RunAction {
  @Mixin final ChangeFlags change = new ChangeFlags();
  @Mixin final RunFlags flags = new RunFlags();

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      Supplier<Order> order =
          () ->
              Order.ofFolder(
                  context,
                  control,
                  flags,
                  RunKind.DESTROY,
                  /* destroy= */ true,
                  change.approval(context));
      return change.carryOut(context, control, flags, order);
    }
  }
}
