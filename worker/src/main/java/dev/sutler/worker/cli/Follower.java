package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.StoreException;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.worker.terminal.Style;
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
final class Follower {
  private static final Duration BUSY_PAUSE = Duration.ofMillis(15);
  private static final Duration QUIET_PAUSE = Duration.ofMillis(100);
  private static final int LOOKS_UNTIL_QUIET = 100;

  /** A short run's end is noticed at once. A long run is not slowed down by being watched. */
  private static final int BUSY_LOOKS = 150;

  private static final Duration STEADY_PAUSE = Duration.ofMillis(50);

  private final Context context;
  private final Control control;
  private final Line line;
  private final String runId;
  private final Asking asking;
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
  Follower(Context context, Control control, Line line, String runId, Asking asking) {
    this.context = context;
    this.control = control;
    this.line = line;
    this.runId = runId;
    this.asking = asking;
    context.invocation().interrupts().onInterrupt(this::interrupted);
  }

  /** Returns the run once it has ended and all of its log is printed. */
  RunRecord follow(CompletableFuture<Void> queued, RunPrinter printer) {
    requests.add(queued);
    Delays delays = new Delays(context, control);
    for (int looks = 0, silentLooks = 0; ; looks++, silentLooks++) {
      try {
        Optional<RunRecord> run = control.run(runId);
        if (run.isPresent()) {
          silentLooks = printer.printNews(run.get()) ? 0 : silentLooks;
          if (run.get().end() != null) {
            return run.get();
          }
          react(run.get(), printer.view());
        }
        if (silentLooks > LOOKS_UNTIL_QUIET) {
          delays.explain(run);
        }
      } catch (StoreException.Unavailable e) {
        delays.say(e.getMessage() + " Waiting for it.");
      }
      printer.view().tick();
      requests.forEach(Messenger::throwIfFailed);
      if (interrupts.get() > 1) {
        throw new CommandException(
            "No longer following the run %s. It may still be open; `sutler status` tells."
                .formatted(runId));
      }
      Pause.of(
          silentLooks > LOOKS_UNTIL_QUIET
              ? QUIET_PAUSE
              : looks > BUSY_LOOKS ? STEADY_PAUSE : BUSY_PAUSE);
    }
  }

  private void interrupted() {
    if (interrupts.incrementAndGet() == 1) {
      context
          .terminal()
          .notice(
              Style.CAUTION,
              "\nCancelling: running steps are stopped and their instances tainted. Ctrl-C again leaves without waiting.");
    }
  }

  private void react(RunRecord run, RunView view) {
    if (interrupts.get() > 0 && !cancelled) {
      cancelled = true;
      requests.add(orSay(line.cancel(runId), "The run had ended before it could be cancelled."));
    } else if (Line.awaitsAnswer(run) && !asked && !cancelled) {
      asked = true;
      // A run that asked for no approval waits for the worker's minimum, which is for others to
      // give.
      if (asking == Asking.NOT_AT_ALL || run.request().approval() == Approval.NEVER) {
        context.terminal().notice("The plan waits for `sutler approve` or `sutler reject`.");
        view.awaitsAnswer(run);
        return;
      }
      Decision decision = new Decision(context.actor(), null, run.planDigest());
      requests.add(
          orSay(
              line.messenger()
                  .await(() -> approves(run))
                  .thenCompose(yes -> line.answer(runId, yes, decision)),
              "The answer came too late: the run is no longer waiting."));
    }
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
        .ask("%s %s? Type yes to go ahead: ".formatted(question, run.stack()))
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
