package dev.sutler.cli.run;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.Pause;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.ServiceException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Says why a run has gone quiet, where there is a reason beyond a slow step. */
final class DelayNotices {
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(1);
  private static final Duration BETWEEN_POLLS = Duration.ofMillis(25);
  private static final int CHECKS_BEFORE_MISSING_A_WORKER = 8;

  private final CommandContext context;

  private final PollPace pace = new PollPace();
  private long nextCheck = System.nanoTime();
  private int checks;
  private String said = "";

  DelayNotices(CommandContext context) {
    this.context = context;
  }

  /** Takes the run, which is empty until a worker has queued it. */
  void explain(Optional<RunRecord> run) {
    if (System.nanoTime() - nextCheck >= 0) {
      nextCheck = System.nanoTime() + BETWEEN_CHECKS.toNanos();
      checks++;
      fullDisk()
          .or(this::stoppedPart)
          .or(() -> run.isPresent() ? Optional.empty() : noWorker())
          .ifPresent(this::say);
    }
  }

  /** Waits for a request about a run, and says why if it takes long. */
  <T> T explainUntil(CompletableFuture<T> request, String runId) {
    nextCheck = System.nanoTime() + BETWEEN_CHECKS.toNanos();
    while (!request.isDone()) {
      pause();
      explain(onceTheStoreAnswers(() -> context.runs().find(runId)));
    }
    BackgroundCalls.throwIfFailed(request);
    return request.join();
  }

  /** Waits until the run has come so far, and says why if it takes long. */
  RunRecord explainUntil(String runId, Predicate<RunRecord> reached) {
    while (true) {
      Optional<RunRecord> run = onceTheStoreAnswers(() -> context.runs().find(runId));
      if (run.filter(reached).isPresent()) {
        return run.orElseThrow();
      }
      explain(run);
      pause();
    }
  }

  /** Repeats the read through an outage, which is no failure of a run that has been started. */
  <T> T onceTheStoreAnswers(Supplier<T> read) {
    while (true) {
      try {
        return read.get();
      } catch (ServiceException e) {
        sayIfOutage(e);
        pause();
      }
    }
  }

  /** Says that the command waits for the store, or throws a failure that will not pass. */
  void sayIfOutage(ServiceException failure) {
    if (failure.reason() != ServiceException.Reason.UNAVAILABLE) {
      throw failure;
    }
    say(failure.getMessage() + " Waiting for it.");
  }

  private void pause() {
    if (context.isRemote()) {
      pace.pause();
    } else {
      Pause.of(BETWEEN_POLLS);
    }
  }

  /** Prints the reason unless it was the last one printed. */
  private void say(String reason) {
    if (!reason.equals(said)) {
      said = reason;
      context.terminal().notice(reason);
    }
  }

  private Optional<String> fullDisk() {
    return ServerLocator.fullDisk(context)
        .map(full -> full + " The run goes on once there is room.");
  }

  private Optional<String> stoppedPart() {
    return ServerLocator.stoppedPart(context)
        .map(
            part ->
                "Waiting for %s, which has stopped. After `sutler dev up` the run goes on."
                    .formatted(part.label()));
  }

  private Optional<String> noWorker() {
    return checks < CHECKS_BEFORE_MISSING_A_WORKER
        ? Optional.empty()
        : Optional.of(
            context.isRemote()
                ? "Waiting for a worker to take the run."
                : "Waiting for a worker to take the run. Check that one is running, with the same SUTLER_HOME.");
  }
}
