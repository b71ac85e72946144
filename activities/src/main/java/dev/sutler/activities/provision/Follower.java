package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.ShellText.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.provision.OutputSink.Channel;
import dev.sutler.activities.step.Action;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Starts an attempt's command unless it is claimed, and follows it to its end, or to the end of the
 * way there.
 */
final class Follower {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(40);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(400);
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final String DISK_FULL = "; is the disk full?";

  private static final String TOO_MUCH_OUTPUT =
      "failed its output passed the limit of 1 GiB; send it to a file";

  private final Errand errand;
  private final String mark;
  private final Log out;
  private final @Nullable Log err;
  private final long began = System.nanoTime();

  private boolean halted;
  private Duration pause = SHORTEST_PAUSE;

  Follower(Errand errand, OutputSink output) {
    this.errand = errand;
    Attempt attempt = errand.attempt();
    boolean capture = attempt.step().capture() != null;
    boolean terminal = attempt.step().action() instanceof Action.RemoteExec exec && exec.pty();
    String newline = errand.dialect().newline();
    // Any worker that attaches later must come to the same mark.
    this.mark =
        UUID.nameUUIDFromBytes((attempt.visit().id() + "/" + attempt.id()).getBytes(UTF_8))
            .toString();
    this.out = new Log(output, Channel.OUT, mark, capture, newline);
    this.err = capture && !terminal ? new Log(output, Channel.ERR, mark, false, newline) : null;
  }

  Outcome follow(Dialect.Command command) throws IOException, InterruptedException {
    return errand.enter(command.following(watch()), exchange -> follow(new ShellLooks(exchange)));
  }

  /** Where the following takes up. */
  Dialect.Watch watch() {
    // The runner's own limit is the later one, so that a worker that is attached acts first.
    Long limit = errand.timeLeft().map(left -> Math.max(0, left.toSeconds()) + 2).orElse(null);
    return new Dialect.Watch(
        errand.commandName(),
        mark,
        out.position(),
        err == null ? null : err.position(),
        limit,
        errand.overdue());
  }

  Outcome follow(Looks looks) throws IOException, InterruptedException {
    while (true) {
      long before = read();
      long asked = System.nanoTime();
      Event event = looks.next(pause, out, err);
      pace(read() > before, System.nanoTime() - asked >= pause.toNanos());
      if (Log.FLOODED.equals(out.verdict()) || (err != null && Log.FLOODED.equals(err.verdict()))) {
        return conclude(TOO_MUCH_OUTPUT, true);
      }
      Outcome outcome = react(event);
      if (outcome != null) {
        return outcome;
      }
      if (out.verdict() != null && (err == null || err.verdict() != null)) {
        return conclude(out.verdict());
      }
      enforceTimeout();
    }
  }

  private long read() {
    return out.position() + (err == null ? 0 : err.position());
  }

  /** A command that is silent is looked at less and less often. */
  private void pace(boolean printed, boolean waitedInFull) {
    if (printed) {
      pause = SHORTEST_PAUSE;
    } else if (waitedInFull) {
      pause = Collections.min(List.of(pause.plus(pause.dividedBy(2)), LONGEST_PAUSE));
    }
  }

  private @Nullable Outcome react(Event event) throws IOException, InterruptedException {
    if (event.is("staged")) {
      runOnTerminal(event.detail());
    } else if (!event.equals(Event.SILENCE)) {
      errand.madeContact();
      return judge(event);
    }
    return null;
  }

  private @Nullable Outcome judge(Event found) throws IOException, InterruptedException {
    String verdict = found.detail();
    return switch (found.name()) {
      case "absent" -> errand.absent(found.detail());
      case "refused" -> failed("the step could not be recorded, so it did not start" + DISK_FULL);
      case "lost" -> failed("the step's output could not be stored" + DISK_FULL);
      case "missed" -> failed("the machine restarted as the step was starting");
      case "restarted" -> afterRestart(verdict);
      case "unstarted" -> conclude("failed its process did not start: " + verdict, true);
      case "gone" -> conclude(verdict);
      case "waiting" ->
          System.nanoTime() - began < START_LIMIT.toNanos()
              ? null
              : conclude(verdict.isEmpty() ? "failed its process did not start" : verdict, true);
      default -> null;
    };
  }

  private Outcome afterRestart(String verdict) {
    if (!verdict.isEmpty()) {
      return outcome(verdict);
    }
    return Errand.reboots(errand.attempt())
        ? out.success()
        : failed("the machine restarted during the step");
  }

  private Outcome conclude(String verdict) throws IOException, InterruptedException {
    if (verdict.isEmpty() && Errand.reboots(errand.attempt())) {
      // A machine that is going down ends its processes first.
      return out.success();
    }
    return conclude(verdict, verdict.isEmpty() || verdict.matches("timeout|stopped|vanished"));
  }

  /** Another attempt may follow a failed one, so nothing of one that was cut short may be left. */
  private Outcome conclude(String verdict, boolean cutShort)
      throws IOException, InterruptedException {
    Outcome outcome = outcome(verdict);
    if (cutShort && !errand.halt("vanished") && outcome instanceof Outcome.Failed failed) {
      return new Outcome.Unknown(failed.cause() + ", and not all of its processes could be ended");
    }
    return outcome;
  }

  private Outcome outcome(String verdict) {
    Outcome outcome = errand.outcome(verdict);
    return outcome instanceof Outcome.Succeeded ? out.success() : outcome;
  }

  private void enforceTimeout() throws IOException, InterruptedException {
    if (!halted && errand.overdue()) {
      halted = true;
      if (!errand.halt("timeout")) {
        // Its log may never be closed, so there is nothing to wait for.
        out.line("timeout");
        if (err != null) {
          err.line("timeout");
        }
      }
      pause = SHORTEST_PAUSE;
    }
  }

  /** On a terminal the output comes straight from the command, and is in no log. */
  private void runOnTerminal(String runner) throws InterruptedException, IOException {
    try (Exchange terminal = errand.openTerminal()) {
      terminal.send(
          "stty -echo -onlcr; printf '\\036%%s out\\n' %s; SUTLER_ATTEMPT=%s exec /bin/sh %s\n"
              .formatted(
                  terminal.mark(), quote(runner.replaceFirst("\\.\\d+\\.sh$", "")), quote(runner)));
      if (!terminal.next(START_LIMIT).is("out")) {
        throw new IOException("the terminal does not answer");
      }
      try {
        while (out.verdict() == null) {
          terminal.next(SHORTEST_PAUSE, out::accept);
          enforceTimeout();
        }
      } catch (IOException e) {
        // The terminal has closed. The next look tells what became of the command.
        pause = SHORTEST_PAUSE;
      }
    }
  }

  private static Outcome failed(String cause) {
    return new Outcome.Failed(cause, null);
  }
}
