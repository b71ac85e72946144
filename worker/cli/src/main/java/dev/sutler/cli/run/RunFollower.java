package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.Pause;
import dev.sutler.cli.view.RunPrinter;
import dev.sutler.cli.view.RunView;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.RunKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Stays with a run until it ends, asking for approval and passing on Ctrl-C. It reads the store and
 * not Temporal, so a restart of the worker or of Temporal is only a pause.
 */
final class RunFollower {
  private static final Duration BUSY_PAUSE = Duration.ofMillis(15);
  private static final Duration QUIET_PAUSE = Duration.ofMillis(100);
  private static final int POLLS_UNTIL_QUIET = 100;

  /** A short run's end is noticed at once. A long run is not slowed down by being watched. */
  private static final int BUSY_POLLS = 150;

  private static final Duration STEADY_PAUSE = Duration.ofMillis(50);

  private final CommandContext context;

  private final BackgroundCalls background;
  private final String runId;
  private final Asking asking;
  private final boolean mayCancel;
  private final AtomicInteger interrupts = new AtomicInteger();
  private final List<CompletableFuture<?>> requests = new ArrayList<>();
  private boolean asked;
  private boolean cancelled;

  /** What is done about a plan that waits for approval. */
  enum Asking {
    /** The user is asked, and anything but a yes rejects it. */
    OR_REJECT,
    /** It is rejected, since the user said not to ask. */
    FORBIDDEN,
    /** It is left to wait: whoever looks on is not the one who was asked. */
    NOT_AT_ALL
  }

  /** Ctrl-C is heard from here on. */
  RunFollower(CommandContext context, BackgroundCalls background, String runId, Asking asking) {
    this.context = context;

    this.background = background;
    this.runId = runId;
    this.asking = asking;
    this.mayCancel = context.caller().has(Role.RUN);
    context.invocation().interrupts().onInterrupt(this::interrupted);
  }

  /** Returns the run once it has ended and all of its log is printed. */
  RunRecord follow(CompletableFuture<Void> queued, RunPrinter printer) {
    requests.add(queued);
    DelayNotices delays = new DelayNotices(context);
    PollPace pace = new PollPace();
    for (int polls = 0, silentPolls = 0; ; polls++, silentPolls++) {
      try {
        Optional<RunRecord> run = context.runs().find(runId);
        if (run.isPresent()) {
          silentPolls = printer.printNews(run.get()) ? 0 : silentPolls;
          if (run.get().end() != null) {
            return run.get();
          }
          react(run.get(), printer.view());
        }
        if (silentPolls > POLLS_UNTIL_QUIET) {
          delays.explain(run);
        }
      } catch (ServiceException e) {
        delays.sayIfOutage(e);
      }
      printer.view().tick();
      requests.forEach(BackgroundCalls::throwIfFailed);
      if (isLeaving()) {
        throw new CommandException(
            "No longer following the run %s. It may still be open; `sutler status` tells."
                .formatted(runId));
      }
      pause(pace, polls, silentPolls);
    }
  }

  private void pause(PollPace pace, int polls, int silentPolls) {
    if (silentPolls == 0) {
      pace.sawNews();
    }
    if (context.isRemote()) {
      pace.pause();
    } else if (silentPolls > POLLS_UNTIL_QUIET) {
      Pause.of(QUIET_PAUSE);
    } else {
      Pause.of(polls > BUSY_POLLS ? STEADY_PAUSE : BUSY_PAUSE);
    }
  }

  /** The first Ctrl-C cancels the run, for a caller who may. */
  private boolean isLeaving() {
    return interrupts.get() > (mayCancel ? 1 : 0);
  }

  private void interrupted() {
    interrupts.incrementAndGet();
    if (isLeaving()) {
      context.stopWaitingForTheWorker();
    } else {
      context
          .terminal()
          .caution(
              "\nCancelling: running steps are stopped and their instances tainted. Ctrl-C again leaves without waiting.");
    }
  }

  private void react(RunRecord run, RunView view) {
    if (interrupts.get() > 0 && mayCancel && !cancelled) {
      cancelled = true;
      requests.add(
          orSay(
              background.unlessRefused(() -> context.runs().cancel(runId)),
              "The run had ended before it could be cancelled."));
    } else if (run.awaitsAnswer() && !asked && !cancelled) {
      asked = true;
      // A run that asked for no approval waits for the worker's minimum, which is for others to
      // give.
      if (asking == Asking.NOT_AT_ALL || run.request().options().approval() == Approval.NEVER) {
        context.terminal().notice("The plan waits for `sutler approve` or `sutler reject`.");
        if (run.separateApprover()) {
          leaveToAnother("Somebody other than the requester must approve it.", run);
        }
        view.awaitsAnswer(run);
        return;
      }
      Decision decision = new Decision(context.actor(), null, run.planDigest());
      requests.add(
          orSay(
                  background
                      .supply(() -> approves(run))
                      .thenCompose(
                          yes -> AnswerCommand.send(context, background, runId, yes, decision)),
                  "The answer came too late: the run is no longer waiting.")
              .exceptionally(failure -> goOnIfForbidden(failure, run)));
    }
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
                .formatted(why, runId, run.planDigest()));
  }

  private boolean approves(RunRecord run) {
    if (asking == Asking.FORBIDDEN) {
      context
          .terminal()
          .notice("The plan needs approval, and -input=false forbids asking. Add -auto-approve.");
      return false;
    }
    String question =
        run.kind() == RunKind.DESTROY ? "Destroy this in the stack" : "Apply this to the stack";
    return context
        .terminal()
        .ask("%s %s? Type yes to go ahead: ".formatted(question, run.workspaceId()))
        .filter(answer -> answer.strip().equals("yes"))
        .isPresent();
  }

  private CompletableFuture<Void> orSay(CompletableFuture<Boolean> request, String otherwise) {
    return request.thenAccept(
        counted -> {
          if (!counted) {
            context.terminal().notice(otherwise);
          }
        });
  }
}
