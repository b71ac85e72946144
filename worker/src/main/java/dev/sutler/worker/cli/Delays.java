package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Says why a run has gone quiet, where there is a reason beyond a slow step. */
final class Delays {
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(1);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(25);
  private static final int CHECKS_BEFORE_MISSING_A_WORKER = 8;

  private final Context context;
  private final Control control;
  private long nextCheck = System.nanoTime();
  private int checks;
  private String said = "";

  Delays(Context context, Control control) {
    this.context = context;
    this.control = control;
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
      Pause.of(BETWEEN_LOOKS);
      explain(control.run(runId));
    }
    Messenger.throwIfFailed(request);
    return request.join();
  }

  /** Waits until the run has come so far, and says why if it takes long. */
  RunRecord explainUntil(String runId, Predicate<RunRecord> reached) {
    while (true) {
      Optional<RunRecord> run = control.run(runId);
      if (run.filter(reached).isPresent()) {
        return run.orElseThrow();
      }
      explain(run);
      Pause.of(BETWEEN_LOOKS);
    }
  }

  /** Prints the reason unless it was the last one printed. */
  void say(String reason) {
    if (!reason.equals(said)) {
      said = reason;
      context.terminal().notice(reason);
    }
  }

  private Optional<String> fullDisk() {
    return Servers.fullDisk(context).map(full -> full + " The run goes on once there is room.");
  }

  private Optional<String> stoppedPart() {
    return Servers.stoppedPart(context)
        .map(
            part ->
                "Waiting for %s, which has stopped. After `sutler dev up` the run goes on."
                    .formatted(part.label()));
  }

  private Optional<String> noWorker() {
    return checks < CHECKS_BEFORE_MISSING_A_WORKER
        ? Optional.empty()
        : Optional.of(
            "Waiting for a worker to take the run. Check that one is running, with the same SUTLER_HOME.");
  }
}
