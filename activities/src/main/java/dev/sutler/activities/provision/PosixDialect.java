package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.ShellText.assign;
import static dev.sutler.activities.provision.ShellText.quote;
import static java.util.stream.Collectors.joining;

import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.Transport;
import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Connection;
import dev.sutler.schemas.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/** Speaks to the worker, and to hosts that have a POSIX shell. Each shell runs one step. */
final class PosixDialect implements Dialect {
  /** How a command ends when a shutdown sends it SIGHUP, SIGKILL or SIGTERM. */
  private static final Set<Integer> ENDED_BY_SHUTDOWN = Set.of(129, 137, 143);

  private final Path attemptsFolder;
  private final Transport transport;

  PosixDialect(Path attemptsFolder, Transport transport) {
    this.attemptsFolder = attemptsFolder.toAbsolutePath();
    this.transport = transport;
  }

  @Override
  public Shell start(Visit visit, boolean terminal)
      throws UnreachableException, InterruptedException {
    Connection connection = visit.connection();
    if (connection != null) {
      return transport.open(connection, visit.pins(), terminal);
    }
    try {
      if (!Files.isDirectory(attemptsFolder)) {
        Files.createDirectories(
            attemptsFolder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
    } catch (IOException e) {
      throw UnreachableException.never(
          "the worker cannot make its folder " + attemptsFolder + ": " + e);
    }
    return LocalShell.start();
  }

  @Override
  public boolean reusesShells() {
    return false;
  }

  /** One compound command, which leaves what is sent later to the script. */
  @Override
  public String frame(String mark, String script, boolean first) {
    return "{\n"
        + ShellText.COMMON
        + assign("mark", mark)
        + "exec 2>&1\nsay begin\n"
        + script
        + "\n}\n";
  }

  /** Shell words for the places where the folder may be, the best first. */
  private String folders(Visit visit) {
    return visit.connection() == null
        ? quote(attemptsFolder.resolve(visit.id()).toString())
        : "\"${HOME:-$PWD}\"/@ /var/tmp/@ /tmp/@".replace("@", ".sutler-" + visit.id());
  }

  @Override
  public String opening(Visit visit) {
    return ShellText.OPEN + "open_visit " + folders(visit);
  }

  @Override
  public String entering(Visit visit, List<String> forgotten, String script) {
    return "read_boot\nfind_visit "
        + folders(visit)
        + " || quit absent \"$boot\"\n"
        + forgotten.stream().map(id -> "forget " + id + "\n").collect(joining())
        + script
        + "\nexit";
  }

  /** Sets {@code $at} and {@code $started_on}. */
  static String at(Attempt attempt, String name) {
    return "at=$visit/" + name + "\n" + assign("started_on", attempt.bootId());
  }

  @Override
  public String booted() {
    return "say booted \"$boot\"";
  }

  @Override
  public String halting(Attempt attempt, String commandName, String verdict) {
    return ShellText.HALT
        + (commandName.equals(attempt.id())
            ? ""
            : at(attempt, attempt.id()) + "decide " + verdict + "\n")
        + at(attempt, commandName)
        + "if halt %s; then say over; else say remains; fi".formatted(verdict);
  }

  /** The rename takes the folder from under any attempt that is about to claim its id. */
  @Override
  public String leaving() {
    return """
        remove_placed "$visit"/*.placed
        if mv "$visit" "$visit.$$"; then rm -rf "$visit.$$"; else rm -rf "$visit"; fi
        say left""";
  }

  @Override
  public Command command(Attempt attempt, Workplace workplace) {
    String job = Job.of(attempt, workplace);
    return watch -> following(attempt, job, watch);
  }

  /** The text that the attempt's own process reads. {@code SUTLER_ATTEMPT} tells it its files. */
  static String runner(String job, Watch watch, boolean terminal) {
    return "at=$SUTLER_ATTEMPT\nunset SUTLER_ATTEMPT\n"
        + ShellText.COMMON
        + ShellText.RUNNER
        + assign("mark", watch.mark())
        + assign("mode", mode(watch, terminal))
        + assign("limit", watch.limit() == null ? "" : watch.limit())
        + job
        + (terminal ? "run; exit\n" : "{ run \"$@\"; exit; } </dev/null\n");
  }

  private static String mode(Watch watch, boolean terminal) {
    return terminal ? "terminal" : watch.err() != null ? "split" : "merged";
  }

  private static String following(Attempt attempt, String job, Watch watch) {
    boolean terminal = attempt.step().action() instanceof Action.RemoteExec exec && exec.pty();
    return at(attempt, watch.name())
        + ShellText.FOLLOW
        + assign("mode", mode(watch, terminal))
        + assign("out", watch.out())
        + assign("err", watch.err() == null ? "" : watch.err())
        + assign("runner", runner(job, watch, terminal))
        + (watch.overdue() ? "[ -e \"$at.claim\" ] || decide timeout\n" : "")
        + "follow";
  }

  @Override
  public Transfer transfer(Attempt attempt, Parcel parcel) {
    return new PosixTransfer(attempt, parcel);
  }

  @Override
  public String newline() {
    return "\n";
  }

  @Override
  public boolean endedByShutdown(int exitCode) {
    return ENDED_BY_SHUTDOWN.contains(exitCode);
  }

  @Override
  public String places(Visit visit) {
    return visit.connection() == null ? folders(visit) : "home, /var/tmp or /tmp";
  }

  @Override
  public String advice() {
    return "Check that this user can log in and run /bin/sh, and is not asked to change a"
        + " password. For a Windows host, set target_platform = \"windows\".";
  }

  @Override
  public void close() {
    transport.close();
  }
}
