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
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler approve} and {@code sutler reject}. */
@Command(description = "`sutler logs` shows the plan that the run waits on.")
public final class AnswerCommand extends CliCommand {
  static final String TOO_LATE = "The answer came too late: the run is no longer waiting.";

  @Mixin final RunChoice choice = new RunChoice();

  @Option(names = "-reason", order = 1, paramLabel = "TEXT", description = "Why, for the record.")
  @Nullable String reason;

  @Option(
      names = "-plan-digest",
      order = 2,
      paramLabel = "DIGEST",
      description = "Answer only if the run waits on this plan, or this rollout batch.")
  @Nullable String planDigest;

  private final boolean yes;

  public AnswerCommand(boolean yes) {
    this.yes = yes;
  }

  @Override
  public int run(CommandContext context) {
    String answered =
        context.caller().has(Role.READ) ? answerAndAwait(context) : answerUnseen(context);
    context.terminal().line("%s %s.".formatted(yes ? "Approved" : "Rejected", answered));
    return SUCCESS;
  }

  private String answerUnseen(CommandContext context) {
    String runId = choice.idOfOpen(context);
    Decision decision =
        decision(context, planDigest)
            .orNaming(context.services().runViews().awaitedDigest(runId).orElse(null));
    call(context.runs(), runId, yes, decision).run();
    return "what the run %s waited on".formatted(runId);
  }

  private String answerAndAwait(CommandContext context) {
    RunRecord run = choice.find(context);
    run.requireWaiting(planDigest);
    Decision decision = decision(context, run.awaitedDigest());
    context.startServers();
    try (BackgroundCalls background = new BackgroundCalls()) {
      DelayNotices delays = new DelayNotices(context);
      if (!delays.explainUntil(send(context, background, run.id(), yes, decision), run.id())) {
        throw new CommandException(TOO_LATE);
      }
      RunRecord answered =
          delays.explainUntil(
              run.id(),
              found ->
                  found.shownPhase() != Phase.AWAITING_APPROVAL
                      || !Objects.equals(found.awaitedDigest(), decision.planDigest()));
      if (run.awaitedBatch() == null
          && answered.decision() == null
          && answered.end() != null
          && answered.end().error() != null) {
        throw new CommandException(answered.end().error());
      }
    }
    return (run.awaitedBatch() == null ? "the plan of" : run.awaitedBatch().title() + " in")
        + " the run "
        + run.id();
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
