package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.view.RunView;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.workflows.api.BatchRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Asks the user about each wait of a run that is followed, or says who can answer it, and how. */
final class RunApprovals {

  /** What is done about a plan that waits for approval. */
  enum ForPlan {
    /** The user is asked, and anything but a yes rejects it. */
    ASK,
    /** It is rejected, since the user said not to ask. */
    REJECT,
    /** It is left to wait: whoever looks on is not the one who was asked. */
    LEAVE
  }

  /** Whom to ask. A batch about which the user is not asked is left to wait. */
  record Asking(ForPlan plan, boolean aboutBatches) {
    static final Asking NOT_AT_ALL = new Asking(ForPlan.LEAVE, false);
  }

  private final CommandContext context;
  private final BackgroundCalls background;
  private final Asking asking;
  private final AnswerPrompt prompt;
  private final List<CompletableFuture<?>> answers = new ArrayList<>();
  private @Nullable String seenDigest;

  RunApprovals(CommandContext context, BackgroundCalls background, Asking asking) {
    this.context = context;
    this.background = background;
    this.asking = asking;
    this.prompt = new AnswerPrompt(context.terminal(), background);
  }

  /** Ends the prompt if what it asks about waits no more. */
  void withdrawIfOver(RunRecord run, RunView view) {
    if (prompt.isOpen()
        && !(run.awaitsAnswer() && Objects.equals(run.awaitedDigest(), seenDigest))) {
      prompt.close();
      view.prompting(false);
      if (run.end() == null) {
        context.terminal().notice("Answered elsewhere.");
      }
    }
  }

  /** Takes the run as it now is, whether or not it waits. */
  void attend(RunRecord run, RunView view) {
    if (run.awaitsAnswer() && !Objects.equals(run.awaitedDigest(), seenDigest)) {
      seenDigest = run.awaitedDigest();
      if (run.awaitedBatch() == null) {
        planWaits(run, view);
      } else {
        batchWaits(run, run.awaitedBatch(), view);
      }
    }
    if (prompt.isAnswered()) {
      typed(run, prompt.take(), view);
    }
  }

  void throwIfFailed() {
    answers.forEach(BackgroundCalls::throwIfFailed);
  }

  private void planWaits(RunRecord run, RunView view) {
    // A run that asked for no approval waits for the worker's minimum, which is for others to give.
    if (asking.plan() == ForPlan.LEAVE || run.request().options().approval() == Approval.NEVER) {
      context.terminal().notice("The plan waits for `sutler approve` or `sutler reject`.");
      if (run.separateApprover()) {
        leaveToAnother("Somebody other than the requester must approve it.", run);
      }
      view.awaitsAnswer(run);
    } else if (asking.plan() == ForPlan.REJECT) {
      context
          .terminal()
          .notice("The plan needs approval, and -input=false forbids asking. Add -auto-approve.");
      send(run, false);
    } else {
      String question =
          run.kind() == RunKind.DESTROY ? "Destroy this in the stack" : "Apply this to the stack";
      prompt.ask("%s %s? Type yes to go ahead: ".formatted(question, run.workspaceId()));
    }
  }

  private void batchWaits(RunRecord run, BatchRef batch, RunView view) {
    if (asking.aboutBatches() && !run.separateApprover()) {
      prompt.discardTypedAhead();
      askAbout(batch, view);
    } else {
      leaveBatch(run, batch, view);
    }
  }

  private void askAbout(BatchRef batch, RunView view) {
    view.prompting(true);
    prompt.ask("Go on with %s? Type yes, or no to end the run: ".formatted(batch.title()));
  }

  private void leaveBatch(RunRecord run, BatchRef batch, RunView view) {
    context
        .terminal()
        .notice(
            """
        To go on with %s, %srun this. `sutler reject` ends the run here.
          sutler approve -plan-digest=%s %s"""
                .formatted(
                    batch.title(),
                    run.separateApprover() ? "have somebody other than the requester " : "",
                    batch.digest(),
                    run.id()));
    view.awaitsAnswer(run);
  }

  /** A rollout is half done, so neither a slip of the hand nor a closed input ends it. */
  private void typed(RunRecord run, Optional<String> answer, RunView view) {
    view.prompting(false);
    BatchRef batch = run.awaitedBatch();
    boolean yes = answer.filter("yes"::equals).isPresent();
    if (batch == null || yes || answer.filter("no"::equals).isPresent()) {
      send(run, yes);
    } else if (answer.isPresent()) {
      askAbout(batch, view);
    } else {
      leaveBatch(run, batch, view);
    }
  }

  private void send(RunRecord run, boolean yes) {
    Decision decision = new Decision(context.actor(), null, seenDigest);
    answers.add(
        AnswerCommand.send(context, background, run.id(), yes, decision)
            .thenAccept(
                counted -> {
                  if (!counted) {
                    context.terminal().notice(AnswerCommand.TOO_LATE);
                  }
                })
            .exceptionally(failure -> goOnIfForbidden(failure, run)));
  }

  /** The run still waits, so it is still followed. */
  private @Nullable Void goOnIfForbidden(Throwable failure, RunRecord run) {
    if (failure.getCause() instanceof ServiceException refusal
        && refusal.reason() == ServiceException.Reason.FORBIDDEN) {
      leaveToAnother(String.valueOf(refusal.getMessage()), run);
      return null;
    }
    throw failure instanceof CompletionException wrapped
        ? wrapped
        : new CompletionException(failure);
  }

  private void leaveToAnother(String why, RunRecord run) {
    context
        .terminal()
        .notice(
            """
            %s
            The approver reviews the plan, and answers, with:
              sutler logs %s
              sutler approve -plan-digest=%s %2$s"""
                .formatted(why, run.id(), run.awaitedDigest()));
  }
}
