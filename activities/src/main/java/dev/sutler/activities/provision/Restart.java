package dev.sutler.activities.provision;

import java.io.IOException;
import java.time.Duration;

/** Waits for the host after the command of a step with {@code reboot = true}. */
final class Restart {
  private static final Duration PAUSE = Duration.ofMillis(500);

  private Restart() {}

  /** The step's outcome, given its command's. */
  static Outcome await(Errand errand, Outcome command, OutputSink output)
      throws InterruptedException {
    boolean shutDown =
        command instanceof Outcome.Failed failed
            && failed.exitCode() != null
            && errand.dialect().endedByShutdown(failed.exitCode());
    if (!shutDown && !(command instanceof Outcome.Succeeded)) {
      return command;
    }
    output.note("Waiting for the host to restart.");
    long began = System.nanoTime();
    return errand.persist(
        output,
        () -> {
          if (restartsInTime(errand, began)) {
            return shutDown ? new Outcome.Succeeded(null) : command;
          }
          if (errand.overdue()) {
            return errand.outcome("timeout");
          }
          return shutDown
              ? command
              : new Outcome.Failed(
                  "reboot = true, but the host did not restart within "
                      + Errand.spell(errand.patience()),
                  null);
        });
  }

  private static boolean restartsInTime(Errand errand, long began)
      throws IOException, InterruptedException {
    while (!errand.restarted()) {
      if (errand.overdue() || System.nanoTime() - began > errand.patience().toNanos()) {
        return false;
      }
      Thread.sleep(PAUSE.toMillis());
    }
    return true;
  }
}
