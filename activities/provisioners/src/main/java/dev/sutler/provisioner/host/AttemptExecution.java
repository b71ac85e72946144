package dev.sutler.provisioner.host;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.TerminalMode;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.provisioner.attempt.WorkerDirectory;
import dev.sutler.provisioner.protocol.HostMessage;
import dev.sutler.provisioner.protocol.HostMessage.Notice;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.protocol.Verdict;
import dev.sutler.provisioner.ssh.SshTransport;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Carries out one attempt: its command or its upload, and then the wait for a reboot. It reconnects
 * when the connection breaks, and turns the host's verdict into the attempt's outcome.
 */
public final class AttemptExecution {
  private static final Duration LOCAL_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(10);
  private static final Duration PAUSE = Duration.ofMillis(500);

  /** Something that a broken connection cuts short, and that is safe to begin again. */
  public interface Resumable {
    AttemptOutcome run() throws IOException, InterruptedException;
  }

  private final Attempt attempt;
  private final HostSession session;
  private final ExecutionTarget target;
  private final WorkerDirectory directory;

  /** The attempt's start on the monotonic clock, which setting the time does not move. */
  private final long startedAt;

  /** The tries that have failed since the machine last answered. */
  private int failures;

  public AttemptExecution(Attempt attempt, HostSession session, WorkerDirectory directory) {
    HostSession.checkedId(attempt.id());
    this.attempt = attempt;
    this.session = session;
    this.directory = directory;
    this.startedAt =
        System.nanoTime() - Duration.between(attempt.startedAt(), Instant.now()).toNanos();
    ExecutionTarget given = attempt.target();

    this.target = attempt.reboots() ? given.acrossRestart() : session.pinned(given);
  }

  /** Starts the attempt unless it is claimed, and follows it to its end. */
  public AttemptOutcome run(OutputSink output, SshTransport ssh) throws InterruptedException {
    if (attempt.step().action() instanceof StepAction.Upload upload) {
      if (attempt.step().unless() != null) {
        AttemptOutcome guard = runCommand(output, ssh);
        if (!(guard instanceof AttemptOutcome.Succeeded)) {
          return guard;
        }
      }
      Uploader uploader = new Uploader(this, upload, directory);
      return reconnecting(output, () -> uploader.upload(output));
    }
    AttemptOutcome outcome = runCommand(output, ssh);
    return attempt.reboots() ? awaitReboot(outcome, output) : outcome;
  }

  private AttemptOutcome runCommand(OutputSink output, SshTransport ssh)
      throws InterruptedException {
    String job = job();
    Runnable endForwarding =
        ssh.forwardAgent(target.connection(), session.pinned(attempt.target()).pins());
    try {
      return reconnecting(
          output,
          () -> {
            CommandFollower follower = new CommandFollower(this, output);
            return execute(follower.request(job), follower::follow);
          });
    } finally {
      endForwarding.run();
    }
  }

  /** The outcome of a step with {@code reboot = true}, given its command's. */
  private AttemptOutcome awaitReboot(AttemptOutcome command, OutputSink output)
      throws InterruptedException {
    session.reset();
    boolean shutDown =
        command instanceof AttemptOutcome.Failed failed
            && failed.exitCode() != null
            && dialect().endedByShutdown(failed.exitCode());
    if (!shutDown && !(command instanceof AttemptOutcome.Succeeded)) {
      return command;
    }
    output.note("Waiting for the host to restart.");
    long began = System.nanoTime();
    String late =
        "reboot = true, but the host did not restart within " + format(connectionTimeout());
    return reconnecting(
        output,
        () -> {
          while (!restarted()) {
            if (overdue()) {
              return outcome(Verdict.Simple.TIMEOUT);
            }
            if (System.nanoTime() - began > connectionTimeout().toNanos()) {
              return shutDown ? command : new AttemptOutcome.Failed(late, null);
            }
            Thread.sleep(PAUSE.toMillis());
          }
          return shutDown ? new AttemptOutcome.Succeeded(null) : command;
        });
  }

  public Attempt attempt() {
    return attempt;
  }

  /** What the attempt runs, in the form that its host takes. */
  public String job() {
    return dialect().job(attempt.step(), directory);
  }

  HostDialect dialect() {
    return session.dialect();
  }

  <T, E extends Exception> T execute(
      HostRequest.Operation operation, HostSession.Exchange<T, E> exchange)
      throws IOException, InterruptedException, E {
    Predicate<T> reusable = any -> attempt.step().action() instanceof StepAction.RemoteExec;
    if (operation instanceof HostRequest.Upload upload) {
      // Bytes that follow the request end the shell's input, and a refusal ends the shell.
      reusable = outcome -> upload.content() != null && outcome instanceof AttemptOutcome.Succeeded;
      if (upload.content() == null) {
        session.keepCleanupShell(target);
      }
    }
    return session.execute(target, operation, reusable, exchange);
  }

  ShellConversation openTerminal() throws IOException, InterruptedException {
    return session.open(target, true);
  }

  /** The time left to the attempt, which is negative once it is over; empty if it has no limit. */
  Optional<Duration> timeLeft() {
    return Optional.ofNullable(attempt.step().timeout())
        .map(limit -> limit.minusNanos(System.nanoTime() - startedAt));
  }

  boolean overdue() {
    return timeLeft().filter(Duration::isNegative).isPresent();
  }

  /** How long the machine is waited for. */
  private Duration connectionTimeout() {
    HostConnection connection = target.connection();
    return connection == null ? LOCAL_TIMEOUT : connection.timeout();
  }

  /** Notes that the machine answers, so that the next break is waited out afresh. */
  void madeContact() {
    failures = 0;
  }

  /** Tries until there is an outcome, or the machine has been away for the connection's timeout. */
  public AttemptOutcome reconnecting(OutputSink output, Resumable work)
      throws InterruptedException {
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
        if (failures > 2 && System.nanoTime() - lostAt > connectionTimeout().toNanos()) {
          return new AttemptOutcome.Unknown(
              "contact was lost during the step and not regained within %s: %s"
                  .formatted(format(connectionTimeout()), e.getMessage()));
        }
        Optional<Duration> pause =
            e instanceof UnreachableException unreachable
                ? unreachable.retryAfter()
                : Optional.of(failures == 1 ? FIRST_PAUSE : PAUSE);
        if (pause.isEmpty()) {
          return new AttemptOutcome.Unknown(
              e.getMessage() + "; the step's outcome cannot be learned");
        }
        Thread.sleep(pause.get().toMillis());
      }
    }
  }

  /**
   * Gives the attempt this verdict unless it has one, and returns whether it is known to be over.
   */
  public boolean stop(Verdict.Simple verdict) throws IOException, InterruptedException {
    HostMessage answer = session.ask(target, new HostRequest.Stop(attempt, verdict));
    return answer == Notice.STOPPED
        || (answer instanceof HostMessage.FolderAbsent absent && restartedSince(absent.bootId()));
  }

  /** On a worker, another boot id may as well be another worker's, where the attempt runs on. */
  private boolean restartedSince(String bootId) {
    return !target.isLocal() && !bootId.equals(attempt.bootId());
  }

  /** Whether the host has restarted since the attempt was stored. */
  private boolean restarted() throws IOException, InterruptedException {
    HostMessage answer = session.ask(target, new HostRequest.ReadBootId());
    return (answer instanceof HostMessage.BootId boot && restartedSince(boot.bootId()))
        || (answer instanceof HostMessage.FolderAbsent absent && restartedSince(absent.bootId()));
  }

  /** The outcome when the target's folder is not there. */
  public AttemptOutcome folderAbsent(String bootId) {
    if (restartedSince(bootId)) {
      return new AttemptOutcome.Failed("the host restarted and lost its record of the step", null);
    }
    return new AttemptOutcome.Unknown(
        target.isLocal()
            ? "this worker has no record of the step, which may have started on another"
            : "the host's record of the step is gone");
  }

  AttemptOutcome outcome(Verdict verdict) {
    if (verdict instanceof Verdict.Exited exited) {
      return exited.code() == 0
          ? new AttemptOutcome.Succeeded(null)
          : new AttemptOutcome.Failed("exit code " + exited.code(), exited.code());
    }
    return verdict == Verdict.Simple.SKIPPED
        ? new AttemptOutcome.Skipped()
        : new AttemptOutcome.Failed(cause(verdict), null);
  }

  private String cause(Verdict verdict) {
    Duration timeout = attempt.step().timeout();
    if (verdict instanceof Verdict.Failed failed) {
      return failed.cause();
    }
    if (verdict == Verdict.Simple.TIMEOUT && timeout != null) {
      return "timed out after " + format(timeout);
    }
    if (verdict == Verdict.Simple.STOPPED) {
      return "stopped before it ended";
    }
    return attempt.step().action().terminal() == TerminalMode.ATTACHED
        ? "its process ended with its terminal; a step with pty = true cannot resume"
        : "its process vanished and left no exit status";
  }

  /** A duration as a configuration would give it, such as 1m30s. */
  public static String format(Duration duration) {
    return duration.toString().substring(2).toLowerCase(Locale.ROOT);
  }
}
