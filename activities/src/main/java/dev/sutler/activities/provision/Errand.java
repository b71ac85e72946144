package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Connection;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** An attempt at its site: what following a command, sending an upload and stopping share. */
final class Errand {
  private static final Duration LOCAL_PATIENCE = Duration.ofSeconds(10);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(10);
  private static final Duration PAUSE = Duration.ofMillis(500);

  /** Something that a broken connection cuts short, and that is safe to begin again. */
  interface Try {
    Outcome run() throws IOException, InterruptedException;
  }

  private final Attempt attempt;
  private final Site site;
  private final Visit visit;

  /** The tries that have failed since the machine last answered. */
  private int failures;

  Errand(Attempt attempt, Site site) {
    Site.checked(attempt.id());
    this.attempt = attempt;
    this.site = site;
    Visit given = attempt.visit();

    this.visit = reboots(attempt) ? given.acrossRestart() : site.pinned(given);
  }

  static boolean reboots(Attempt attempt) {
    return attempt.step().action() instanceof Action.RemoteExec remote && remote.reboot();
  }

  Attempt attempt() {
    return attempt;
  }

  /** What the files of the attempt's command start with; an upload's command is its guard. */
  String commandName() {
    return attempt.id() + (attempt.step().action() instanceof Action.Upload ? ".unless" : "");
  }

  Dialect dialect() {
    return site.dialect();
  }

  <T, E extends Exception> T enter(String script, Site.Talk<T, E> talk)
      throws IOException, InterruptedException, E {
    return site.enter(visit, script, talk);
  }

  Exchange openTerminal() throws IOException, InterruptedException {
    return site.open(visit, true);
  }

  /** The time left to the attempt, which is negative once it is over; empty if it has no limit. */
  Optional<Duration> timeLeft() {
    return Optional.ofNullable(attempt.step().timeout())
        .map(limit -> Duration.between(Instant.now(), attempt.startedAt().plus(limit)));
  }

  boolean overdue() {
    return timeLeft().filter(Duration::isNegative).isPresent();
  }

  /** How long the machine is waited for. */
  Duration patience() {
    Connection connection = visit.connection();
    return connection == null ? LOCAL_PATIENCE : connection.timeout();
  }

  /** Notes that the machine answers, so that the next break is waited out afresh. */
  void madeContact() {
    failures = 0;
  }

  /** Tries until there is an outcome, or the machine has been away for the connection's timeout. */
  Outcome persist(OutputSink output, Try work) throws InterruptedException {
    long lostAt = 0;
    failures = 0;
    while (true) {
      try {
        return work.run();
      } catch (IOException e) {
        if (Thread.interrupted() || e.getCause() instanceof InterruptedException) {
          throw new InterruptedException();
        }
        if (++failures == 1) {
          lostAt = System.nanoTime();
        }
        // A break that the very next try mends is not worth a word.
        if (failures == 2) {
          output.note("Lost contact (" + e.getMessage() + "); reconnecting.");
        }
        if (failures > 2 && System.nanoTime() - lostAt > patience().toNanos()) {
          return new Outcome.Unknown(
              "contact was lost during the step and not regained within %s: %s"
                  .formatted(spell(patience()), e.getMessage()));
        }
        Optional<Duration> pause =
            e instanceof UnreachableException unreachable
                ? unreachable.retryAfter()
                : Optional.of(failures == 1 ? FIRST_PAUSE : PAUSE);
        if (pause.isEmpty()) {
          return new Outcome.Unknown(e.getMessage() + "; the step's outcome cannot be learned");
        }
        Thread.sleep(pause.get().toMillis());
      }
    }
  }

  /**
   * Gives the attempt this verdict unless it has one, and returns whether it is known to be over.
   */
  boolean halt(String verdict) throws IOException, InterruptedException {
    Event answer = site.ask(visit, dialect().halting(attempt, commandName(), verdict));
    return answer.is("over") || (answer.is("absent") && restartedSince(answer.detail()));
  }

  /** On a worker, another boot id may as well be another worker's, where the attempt runs on. */
  private boolean restartedSince(String bootId) {
    return visit.connection() != null && !bootId.equals(attempt.bootId());
  }

  /** Whether the host has restarted since the attempt was stored. */
  boolean restarted() throws IOException, InterruptedException {
    return restartedSince(site.ask(visit, dialect().booted()).detail());
  }

  /** The outcome when the visit's folder is not there. */
  Outcome absent(String bootId) {
    site.reset();
    if (restartedSince(bootId)) {
      return new Outcome.Failed("the host restarted and lost its record of the step", null);
    }
    return new Outcome.Unknown(
        visit.connection() == null
            ? "this worker has no record of the step, which may have started on another"
            : "the host's record of the step is gone");
  }

  /** The outcome for a verdict, in the words of the scripts. */
  Outcome outcome(String verdict) {
    Event event = Event.parse(verdict);
    Duration timeout = attempt.step().timeout();
    if (event.is("exit") && event.detail().matches("-?\\d{1,10}")) {
      int code = (int) Long.parseLong(event.detail());
      return code == 0
          ? new Outcome.Succeeded(null)
          : new Outcome.Failed("exit code " + code, code);
    }
    if (event.is("skipped")) {
      return new Outcome.Skipped();
    }
    if (event.is("timeout") && timeout != null) {
      return new Outcome.Failed("timed out after " + spell(timeout), null);
    }
    return new Outcome.Failed(
        switch (event.name()) {
          case "failed" -> event.detail();
          case "stopped" -> "stopped before it ended";
          default ->
              attempt.step().action() instanceof Action.RemoteExec remote && remote.pty()
                  ? "its process ended with its terminal; a step with pty = true cannot resume"
                  : "its process vanished and left no exit status";
        },
        null);
  }

  /** A duration as a configuration would give it, such as 1m30s. */
  static String spell(Duration duration) {
    return duration.toString().substring(2).toLowerCase(Locale.ROOT);
  }
}
