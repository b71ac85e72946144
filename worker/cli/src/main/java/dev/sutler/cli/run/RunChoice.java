package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.runtime.document.RunRecord;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Which run a command is about: the one named, else the stack's open run, else its latest. */
final class RunChoice {
  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();

  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = "The run's id. By default the stack's open run, or else its latest.")
  @Nullable String id;

  /** For a caller who may steer a run, but not read it. */
  String idOfOpen(CommandContext context) {
    return id != null
        ? id
        : context
            .services()
            .runViews()
            .openRunId(workspace.forReading(context))
            .orElseThrow(() -> new CommandException("The stack has no open run."));
  }

  RunRecord find(CommandContext context) {
    Optional<RunRecord> earlier = context.earlierRun();
    if (earlier.isPresent()) {
      return earlier.get();
    }
    if (id != null) {
      return context
          .runs()
          .find(id)
          .orElseThrow(
              () ->
                  new CommandException(
                      "There is no run %s. `sutler runs` lists a stack's runs.".formatted(id)));
    }
    return context
        .runs()
        .current(workspace.forReading(context))
        .orElseThrow(
            () ->
                new CommandException(
                    "The stack has had no run. Name another with -stack=NAME, or another workspace with -workspace=NAME."));
  }
}
