package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.plan.Adoption;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.RunKind;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code sutler import}. Providers run on the worker, so a plan run finds the object, which
 * announces nothing; storing it is then an edit of the state.
 */
@Command(description = "The object is not provisioned. Its resource block must exist.")
final class ImportCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();
  @Mixin final VariableFlags variables = new VariableFlags();

  @Option(
      names = "-input",
      order = 1,
      description = "With =false, fail instead of asking for a variable.")
  @Nullable Boolean input;

  @Option(
      names = "-new-stack",
      order = 91,
      description = "Start an empty stack although the folder has a Terraform state or backend.")
  boolean newStack;

  @Parameters(index = "0", paramLabel = "ADDRESS", description = "The instance that it becomes.")
  String address = "";

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "Its id, in the form that its provider asks for.")
  String id = "";

  @Override
  int run(Context context) {
    RunFlags flags = new RunFlags(stack, variables);
    flags.input = input;
    flags.newStack = newStack;
    flags.adoption = new Adoption(Addresses.parse(address), id);
    try (Control control = context.openControl()) {
      control.edit(stack.forReading(context), context.actor()).requireIdle();
      Supplier<Order> order =
          () -> Order.ofFolder(context, control, flags, RunKind.PLAN, false, Approval.NEVER);
      Optional<RunRecord> run = Runner.run(context, control, flags.mayAsk(), order);
      if (run.isEmpty()) {
        return FAILURE;
      }
      SavedPlan found = control.plan(run.get().id()).orElseThrow();
      Instance instance = control.edit(found.stack(), context.actor()).adopt(found);
      context.terminal().line("\nImported %s.".formatted(instance.address()));
      if (instance.status() == InstanceStatus.TAINTED) {
        context
            .terminal()
            .line("Its steps never ran, so it is tainted. `sutler apply -repair` runs them.");
      }
      return SUCCESS;
    }
  }
}
