package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.Pause;
import dev.sutler.cli.view.RunPrinter;
import dev.sutler.cli.view.RunView;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stays with a run until it ends, asking for approval and passing on Ctrl-C. It reads the store and
 * not Temporal, so a restart of the worker or of Temporal is only a pause.
 */
final class RunFollower {
  private static final Duration BUSY_PAUSE = Duration.ofMillis(10);
  private static final Duration QUIET_PAUSE = Duration.ofMillis(100);
  private static final int POLLS_UNTIL_QUIET = 100;

  /** A short run's end is noticed at once. A long run is not slowed down by being watched. */
  private static final int BUSY_POLLS = 80;

  private static final Duration STEADY_PAUSE = Duration.ofMillis(50);

  private final CommandContext context;

  private final BackgroundCalls background;
  private final String runId;
  private final RunApprovals approvals;
  private final QueueLimit limit;
  private final boolean mayCancel;
  private final AtomicInteger interrupts = new AtomicInteger();
  private final List<CompletableFuture<?>> requests = new ArrayList<>();
  private boolean cancelled;

  /** Ctrl-C is heard from here on. */
  RunFollower(
      CommandContext context,
      BackgroundCalls background,
      String runId,
      RunApprovals.Asking asking,
      QueueLimit limit) {
    this.limit = limit;
    this.context = context;

    this.background = background;
    this.runId = runId;
    this.approvals = new RunApprovals(context, background, asking);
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
          approvals.withdrawIfOver(run.get(), printer.view());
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
      approvals.throwIfFailed();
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
              "\nCancelling: running steps are stopped and their instances tainted or outdated. Ctrl-C again leaves without waiting.");
    }
  }

  private void react(RunRecord run, RunView view) {
    if (interrupts.get() > 0 && mayCancel && !cancelled) {
      cancelled = true;
      requests.add(
          orSay(
              background.unlessRefused(() -> context.runs().cancel(runId)),
              "The run had ended before it could be cancelled."));
    } else if (!cancelled) {
      limit.enforce(context, background, run);
      approvals.attend(run, view);
    }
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
