package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler approve} and {@code sutler reject}. */
@Command(description = "`sutler logs` shows the plan that the run waits on.")
final class AnswerCommand extends Action {
  @Mixin final RunChoice choice = new RunChoice();

  @Option(names = "-reason", order = 1, paramLabel = "TEXT", description = "Why, for the record.")
  @Nullable String reason;

  @Option(
      names = "-plan-digest",
      order = 2,
      paramLabel = "DIGEST",
      description = "Answer only if the run waits on this plan.")
  @Nullable String planDigest;

  private final boolean yes;

  AnswerCommand(boolean yes) {
    this.yes = yes;
  }

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      RunRecord run = choice.find(context, control);
      if (!Line.awaitsAnswer(run)) {
        throw new CommandException(
            "The run %s is not waiting for approval: it is at %s."
                .formatted(run.id(), RunsCommand.standing(run)));
      }
      if (planDigest != null && !planDigest.equals(run.planDigest())) {
        throw new CommandException(
            "The run %s waits on another plan, whose digest is %s."
                .formatted(run.id(), run.planDigest()));
      }
      // Checked here, since the line takes any refusal for an answer that came too late.
      Decision decision =
          Decision.parse(
              JsonOutput.object()
                  .put("actor", context.actor())
                  .put("reason", reason)
                  .put("planDigest", run.planDigest()));
      try (Line line = new Line(context, control)) {
        Delays delays = new Delays(context, control);
        if (!delays.explainUntil(line.answer(run.id(), yes, decision), run.id())) {
          throw new CommandException("The answer came too late: the run is no longer waiting.");
        }
        delays.explainUntil(run.id(), found -> found.phase() != Phase.AWAITING_APPROVAL);
      }
      context
          .terminal()
          .line("%s the plan of the run %s.".formatted(yes ? "Approved" : "Rejected", run.id()));
      return SUCCESS;
    }
  }
}
