package dev.sutler.worker.cli;

import dev.sutler.activities.render.StateText;
import dev.sutler.activities.state.Instance;
import dev.sutler.language.address.InstanceAddress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sutler state show}. */
@Command(description = "Sensitive values are hidden.")
final class StateShowCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Parameters(paramLabel = "ADDRESS", description = "An instance, as `sutler state list` shows it.")
  String address = "";

  @Override
  int run(Context context) {
    InstanceAddress wanted = Addresses.parse(address);
    // The current object comes before those that are deposed.
    Instance instance =
        context.state(stack.forReading(context)).instances().stream()
            .filter(one -> one.address().equals(wanted))
            .findFirst()
            .orElseThrow(
                () ->
                    new CommandException(
                        "The stack has no instance %s. Name a single one, as `sutler state list` shows it."
                            .formatted(wanted)));
    context.terminal().page(StateText.render(instance, context.terminal().hasColour()));
    return SUCCESS;
  }
}
