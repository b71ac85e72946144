package dev.sutler.cli.run;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.RunService;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.Role;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler approve} and {@code sutler reject}. */
@Command(description = "`sutler logs` shows the plan that the run waits on.")
public final class AnswerCommand extends CliCommand {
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

  public AnswerCommand(boolean yes) {
    this.yes = yes;
  }

  @Override
  public int run(CommandContext context) {
    String runId =
        context.caller().has(Role.READ) ? answerAndAwait(context) : answerUnseen(context);
    context
        .terminal()
        .line("%s the plan of the run %s.".formatted(yes ? "Approved" : "Rejected", runId));
    return SUCCESS;
  }

  private String answerUnseen(CommandContext context) {
    String runId = choice.idOfOpen(context);
    call(context.runs(), runId, yes, decision(context, planDigest)).run();
    return runId;
  }

  private String answerAndAwait(CommandContext context) {
    RunRecord run = choice.find(context);
    run.requireWaiting(planDigest);
    Decision decision = decision(context, run.planDigest());
    context.startServers();
    try (BackgroundCalls background = new BackgroundCalls()) {
      DelayNotices delays = new DelayNotices(context);
      if (!delays.explainUntil(send(context, background, run.id(), yes, decision), run.id())) {
        throw new CommandException("The answer came too late: the run is no longer waiting.");
      }
      RunRecord answered =
          delays.explainUntil(run.id(), found -> found.phase() != Phase.AWAITING_APPROVAL);
      if (answered.decision() == null && answered.end() != null && answered.end().error() != null) {
        throw new CommandException(answered.end().error());
      }
    }
    return run.id();
  }

  /** Checked here, since a refusal by the service is taken for an answer that came too late. */
  private Decision decision(CommandContext context, @Nullable String digest) {
    return Decision.parse(
        JsonOutput.object()
            .put("actor", context.actor())
            .put("reason", reason)
            .put("planDigest", digest));
  }

  /** Completes with whether the answer counted, which it does not if another came first. */
  static CompletableFuture<Boolean> send(
      CommandContext context,
      BackgroundCalls background,
      String runId,
      boolean yes,
      Decision decision) {
    return background.unlessRefused(call(context.runs(), runId, yes, decision));
  }

  private static Runnable call(RunService runs, String runId, boolean yes, Decision decision) {
    return yes ? () -> runs.approve(runId, decision) : () -> runs.reject(runId, decision);
  }
}
