package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.schemas.RunKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler apply}. */
@Command(
    description =
        "Shows the plan, asks for a yes, and follows the run. Ctrl-C cancels the run; if this command ends in any other way, the run goes on.")
final class ApplyCommand extends RunAction {
  @Mixin final ChangeFlags change = new ChangeFlags();
  @Mixin final RunFlags flags = new RunFlags();
  @Mixin final AdviceFlags advice = flags.advice;

  @Option(names = "-destroy", order = 4, description = "Do what `sutler destroy` does.")
  boolean destroy;

  @Parameters(
      arity = "0..1",
      paramLabel = "PLAN",
      description = "A file from `sutler plan -out`, to apply as it is, without asking.")
  @Nullable String planFile;

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      return change.carryOut(context, control, flags, () -> order(context, control));
    }
  }

  private Order order(Context context, Control control) {
    if (planFile == null) {
      RunKind kind = destroy ? RunKind.DESTROY : RunKind.APPLY;
      return Order.ofFolder(context, control, flags, kind, destroy, change.approval(context));
    }
    if (destroy || flags.shapePlan() || change.when != null || !change.unpinned.isEmpty()) {
      throw new CommandException(
          "A saved plan is applied as it is, so it takes no -target, -replace, -refresh, -refresh-only, -repair, -skip-destroy-hooks, -forget-host-key, -destroy or -approval.");
    }
    return Order.ofSavedPlan(
        context, flags, control.fromPlanFile(planFile, context.read("plan file", planFile)));
  }
}
