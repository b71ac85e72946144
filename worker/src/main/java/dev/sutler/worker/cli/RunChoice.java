package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Which run a command is about: the one named, else the stack's open run, else its latest. */
final class RunChoice {
  @Mixin final StackFlag stack = new StackFlag();

  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = "The run's id. By default the stack's open run, or else its latest.")
  @Nullable String id;

  RunRecord find(Context context, Control control) {
    Optional<RunRecord> earlier = context.earlierRun(control);
    if (earlier.isPresent()) {
      return earlier.get();
    }
    if (id != null) {
      return control
          .run(id)
          .orElseThrow(
              () ->
                  new CommandException(
                      "There is no run %s. `sutler runs` lists a stack's runs.".formatted(id)));
    }
    return control
        .current(stack.forReading(context))
        .orElseThrow(
            () -> new CommandException("The stack has had no run. Name another with -stack=NAME."));
  }
}
