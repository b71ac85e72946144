package dev.sutler.provisioner.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.TerminalMode;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.provisioner.attempt.OutputSink.Channel;
import dev.sutler.provisioner.protocol.HostMessage;
import dev.sutler.provisioner.protocol.HostMessage.Notice;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.protocol.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Starts an attempt's command unless it is claimed, and follows it to its end, or until the
 * connection breaks.
 */
public final class CommandFollower {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(40);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(400);
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final String DISK_FULL = "; is the disk full?";

  private static final String NOT_STARTED = "its process did not start";

  /** The verdicts after which processes of the attempt may be left. */
  private static final Set<Verdict> CUT_SHORT =
      Set.of(
          Verdict.Simple.NONE,
          Verdict.Simple.TIMEOUT,
          Verdict.Simple.STOPPED,
          Verdict.Simple.VANISHED);

  private static final Pattern MENTIONS_TERMINAL = Pattern.compile("(?i)\\b(tty|pty|terminal)\\b");

  private final AttemptExecution execution;
  private final String mark;
  private final LogReader out;
  private final @Nullable LogReader err;
  private final long began = System.nanoTime();

  private boolean stoppedForTimeout;
  private boolean withoutTerminal;
  private Duration pause = SHORTEST_PAUSE;

  public CommandFollower(AttemptExecution execution, OutputSink output) {
    this.execution = execution;
    Attempt attempt = execution.attempt();
    boolean capture = attempt.step().capture() != null;
    boolean terminal = attempt.step().action().terminal() == TerminalMode.ATTACHED;
    String newline = execution.dialect().newline();
    // Any worker that attaches later must come to the same mark.
    this.mark =
        UUID.nameUUIDFromBytes((attempt.target().id() + "/" + attempt.id()).getBytes(UTF_8))
            .toString();
    this.out = new LogReader(output, Channel.OUT, mark, capture, newline);
    this.err =
        capture && !terminal ? new LogReader(output, Channel.ERR, mark, false, newline) : null;
  }

  /** The request that takes up the following where the output has got to. */
  public HostRequest.Follow request(String job) {
    // The runner's own limit is the later one, so that a worker that is attached acts first.
    Long limit = execution.timeLeft().map(left -> Math.max(0, left.toSeconds()) + 2).orElse(null);
    return new HostRequest.Follow(
        execution.attempt(),
        job,
        mark,
        out.position(),
        err == null ? null : err.position(),
        limit,
        execution.overdue());
  }

  public AttemptOutcome follow(AttemptPoller poller) throws IOException, InterruptedException {
    while (true) {
      long before = read();
      long asked = System.nanoTime();
      HostMessage message = poller.poll(pause, out, err);
      pace(read() > before, System.nanoTime() - asked >= pause.toNanos());
      if (LogReader.TOO_LONG.equals(out.verdict())
          || (err != null && LogReader.TOO_LONG.equals(err.verdict()))) {
        return conclude(LogReader.TOO_LONG, true);
      }
      AttemptOutcome outcome = react(message);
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

  /** A command that is silent is polled less and less often. */
  private void pace(boolean printed, boolean waitedInFull) {
    if (printed) {
      pause = SHORTEST_PAUSE;
    } else if (waitedInFull) {
      pause = Collections.min(List.of(pause.plus(pause.dividedBy(2)), LONGEST_PAUSE));
    }
  }

  private @Nullable AttemptOutcome react(HostMessage message)
      throws IOException, InterruptedException {
    if (message instanceof HostMessage.RunnerStaged staged) {
      runOnTerminal(staged.path());
    } else if (message == Notice.NO_TERMINAL) {
      withoutTerminal = true;
    } else if (message != Notice.SILENCE) {
      execution.madeContact();
    }
    if (message instanceof HostMessage.FolderAbsent absent) {
      return execution.folderAbsent(absent.bootId());
    }
    if (message instanceof HostMessage.NotStarted not) {
      return conclude(new Verdict.Failed(NOT_STARTED + ": " + not.cause()), true);
    }
    return message instanceof HostMessage.Status status ? judge(status) : null;
  }

  private @Nullable AttemptOutcome judge(HostMessage.Status status)
      throws IOException, InterruptedException {
    Verdict verdict = status.verdict();
    return switch (status.state()) {
      case REFUSED -> failed("the step could not be recorded, so it did not start" + DISK_FULL);
      case LOST -> failed("the step's output could not be stored" + DISK_FULL);
      case MISSED -> failed("the machine restarted as the step was starting");
      case RESTARTED -> afterRestart(verdict);
      case GONE -> conclude(verdict);
      case WAITING ->
          System.nanoTime() - began < START_LIMIT.toNanos()
              ? null
              : conclude(
                  verdict == Verdict.Simple.NONE ? new Verdict.Failed(NOT_STARTED) : verdict, true);
      case RUNNING -> null;
    };
  }

  private AttemptOutcome afterRestart(Verdict verdict) {
    if (verdict != Verdict.Simple.NONE) {
      return outcome(verdict);
    }
    return execution.attempt().reboots()
        ? out.success()
        : failed("the machine restarted during the step");
  }

  private AttemptOutcome conclude(Verdict verdict) throws IOException, InterruptedException {
    if (verdict == Verdict.Simple.NONE && execution.attempt().reboots()) {
      // A machine that is going down ends its processes first.
      return out.success();
    }
    return conclude(verdict, CUT_SHORT.contains(verdict));
  }

  /** Another attempt may follow a failed one, so nothing of one that was cut short may be left. */
  private AttemptOutcome conclude(Verdict verdict, boolean cutShort)
      throws IOException, InterruptedException {
    AttemptOutcome outcome = outcome(verdict);
    if (cutShort
        && !execution.stop(Verdict.Simple.VANISHED)
        && outcome instanceof AttemptOutcome.Failed failed) {
      return new AttemptOutcome.Unknown(
          failed.cause() + ", and not all of its processes could be ended");
    }
    return outcome;
  }

  private AttemptOutcome outcome(Verdict verdict) {
    AttemptOutcome outcome = execution.outcome(verdict);
    if (outcome instanceof AttemptOutcome.Failed failed
        && failed.exitCode() != null
        && missedTerminal()) {
      return new AttemptOutcome.Failed(
          failed.cause() + "; it ran with no terminal, so set pty = true if it needs one",
          failed.exitCode());
    }
    return outcome instanceof AttemptOutcome.Succeeded ? out.success() : outcome;
  }

  private boolean missedTerminal() {
    return withoutTerminal
        && execution.attempt().step().action() instanceof StepAction.RemoteExec exec
        && exec.terminal() != TerminalMode.ATTACHED
        && MENTIONS_TERMINAL.matcher((err == null ? out : err).tail()).find();
  }

  private void enforceTimeout() throws IOException, InterruptedException {
    if (!stoppedForTimeout && execution.overdue()) {
      stoppedForTimeout = true;
      if (!execution.stop(Verdict.Simple.TIMEOUT)) {
        // Its log may never be closed, so there is nothing to wait for.
        out.close(Verdict.Simple.TIMEOUT);
        if (err != null) {
          err.close(Verdict.Simple.TIMEOUT);
        }
      }
      pause = SHORTEST_PAUSE;
    }
  }

  /** On a terminal the output comes straight from the command, and is in no log. */
  private void runOnTerminal(String runner) throws InterruptedException, IOException {
    try (ShellConversation terminal = execution.openTerminal()) {
      terminal.send(new HostRequest.StartOnTerminal(runner));
      if (!(terminal.next(START_LIMIT) instanceof HostMessage.LogFollows)) {
        throw new IOException("the terminal does not answer");
      }
      try {
        while (out.verdict() == null) {
          terminal.next(SHORTEST_PAUSE, out::accept);
          enforceTimeout();
        }
      } catch (IOException e) {
        // The terminal has closed. The next poll tells what became of the command.
        pause = SHORTEST_PAUSE;
      }
    }
  }

  private static AttemptOutcome failed(String cause) {
    return new AttemptOutcome.Failed(cause, null);
  }
}
