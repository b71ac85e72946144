package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.StoreException;
import dev.sutler.client.RefusedException;
import dev.sutler.client.RunHandle;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.worker.terminal.Style;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Stays with a run until it ends, asking for approval and passing on Ctrl-C. It reads the store and
 * not Temporal, so a restart of the worker or of Temporal is only a pause.
 */
final class Follower {
  private static final Duration BUSY_PAUSE = Duration.ofMillis(15);
  private static final Duration QUIET_PAUSE = Duration.ofMillis(100);
  private static final int LOOKS_UNTIL_QUIET = 100;

  private final Context context;
  private final Control control;
  private final Messenger messenger;
  private final RunHandle handle;
  private final boolean mayAsk;
  private final AtomicInteger interrupts = new AtomicInteger();
  private final List<CompletableFuture<Void>> requests = new ArrayList<>();
  private boolean asked;
  private boolean cancelled;

  /** Ctrl-C is heard from here on. */
  Follower(
      Context context, Control control, Messenger messenger, RunHandle handle, boolean mayAsk) {
    this.context = context;
    this.control = control;
    this.messenger = messenger;
    this.handle = handle;
    this.mayAsk = mayAsk;
    context.invocation().interrupts().onInterrupt(this::interrupted);
  }

  /** Returns the run once it has ended and all of its log is printed. */
  RunRecord follow(CompletableFuture<Void> queued, RunPrinter printer) {
    requests.add(queued);
    Delays delays = new Delays(context, control);
    for (int silentLooks = 0; ; silentLooks++) {
      try {
        Optional<RunRecord> run = control.run(handle.id());
        if (run.isPresent()) {
          silentLooks = printer.printNews(run.get()) ? 0 : silentLooks;
          if (run.get().end() != null) {
            return run.get();
          }
          react(run.get());
        }
        if (silentLooks > LOOKS_UNTIL_QUIET) {
          delays.explain(run);
        }
      } catch (StoreException.Unavailable e) {
        delays.say(e.getMessage() + " Waiting for it.");
      }
      requests.forEach(Follower::throwIfFailed);
      if (interrupts.get() > 1) {
        throw new CommandException(
            "No longer following the run %s. It may still be open; `sutler status` tells."
                .formatted(handle.id()));
      }
      Pause.of(silentLooks > LOOKS_UNTIL_QUIET ? QUIET_PAUSE : BUSY_PAUSE);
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

  private void react(RunRecord run) {
    if (interrupts.get() > 0 && !cancelled) {
      cancelled = true;
      requests.add(messenger.deliver(this::cancel));
    } else if (run.phase() == Phase.AWAITING_APPROVAL && !asked && !cancelled) {
      asked = true;
      requests.add(
          messenger
              .await(() -> approves(run))
              .thenCompose(yes -> messenger.deliver(() -> answer(run, yes))));
    }
  }

  private boolean approves(RunRecord run) {
    if (!mayAsk) {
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

  // A refusal means too late, as somebody else has answered, or too early: the store says that the
  // run waits a moment before its workflow does.
  private void answer(RunRecord run, boolean yes) {
    Decision decision = new Decision(context.actor(), null, run.planDigest());
    Consumer<Decision> send = yes ? handle::approve : handle::reject;
    while (true) {
      try {
        send.accept(decision);
        return;
      } catch (RefusedException e) {
        Pause.of(QUIET_PAUSE);
        if (control.run(run.id()).orElseThrow().phase() != Phase.AWAITING_APPROVAL) {
          context.terminal().notice("The answer came too late: the run is no longer waiting.");
          return;
        }
      }
    }
  }

  private void cancel() {
    try {
      handle.cancel();
    } catch (RefusedException e) {
      context.terminal().notice("The run had ended before it could be cancelled.");
    }
  }

  private static void throwIfFailed(CompletableFuture<Void> request) {
    try {
      request.getNow(null);
    } catch (CompletionException e) {
      Status status = Status.fromThrowable(e);
      if (status.getCode() != Status.Code.UNKNOWN) {
        throw new CommandException(
            "Temporal refused the request (%s): %s"
                .formatted(status.getCode(), status.getDescription()),
            e);
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
