package dev.sutler.cli.run;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.schemas.Role;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler cancel}. */
@Command(
    description =
        "Kills the run's steps, taints their instances, and returns once the stack is free.")
public final class CancelCommand extends CliCommand {
  @Mixin final RunChoice choice = new RunChoice();

  @Override
  public int run(CommandContext context) {
    if (!context.caller().has(Role.READ)) {
      String runId = choice.idOfOpen(context);
      context.runs().cancel(runId);
      context
          .terminal()
          .line(
              "Asked the run %s to stop. Waiting for its end needs the role \"read\"."
                  .formatted(runId));
      return SUCCESS;
    }
    RunRecord run = choice.find(context);
    if (run.end() != null) {
      throw new CommandException(
          "The run %s has already ended: %s.".formatted(run.id(), run.status()));
    }
    context.startServers();
    try (BackgroundCalls background = new BackgroundCalls()) {
      DelayNotices delays = new DelayNotices(context);
      delays.explainUntil(
          background.unlessRefused(() -> context.runs().cancel(run.id())), run.id());
      RunRecord ended = delays.explainUntil(run.id(), found -> found.end() != null);
      context.terminal().line("The run %s has ended: %s.".formatted(run.id(), ended.status()));
      return SUCCESS;
    }
  }
}
