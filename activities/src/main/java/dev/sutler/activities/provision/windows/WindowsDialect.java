package dev.sutler.activities.provision.windows;

import static dev.sutler.activities.provision.windows.PowerShell.words;

import dev.sutler.activities.provision.Attempt;
import dev.sutler.activities.provision.BadStepException;
import dev.sutler.activities.provision.Dialect;
import dev.sutler.activities.provision.Parcel;
import dev.sutler.activities.provision.Visit;
import dev.sutler.activities.provision.Workplace;
import dev.sutler.activities.provision.transport.CommandTransport;
import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.WinRmConnection;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Speaks to Windows hosts. A script here is a request to the program in {@code serve.ps1}: the name
 * of a function and its arguments. PowerShell is slow to start, so one serves many requests.
 */
public final class WindowsDialect implements Dialect {
  /** STATUS_CONTROL_C_EXIT, DBG_TERMINATE_PROCESS and STATUS_DLL_INIT_FAILED_LOGOFF. */
  private static final Set<Integer> ENDED_BY_SHUTDOWN = Set.of(0xC000013A, 0x40010004, 0xC000026B);

  private final CommandTransport ssh;
  private final CommandTransport winRm;

  /** Closing this closes {@code winRm} alone, as {@code ssh} serves other hosts too. */
  public WindowsDialect(CommandTransport ssh, CommandTransport winRm) {
    this.ssh = ssh;
    this.winRm = winRm;
  }

  @Override
  public Shell start(Visit visit, boolean terminal)
      throws UnreachableException, InterruptedException {
    Connection connection = Objects.requireNonNull(visit.connection());
    return (connection instanceof WinRmConnection ? winRm : ssh)
        .start(connection, visit.pins(), PowerShell.COMMAND_LINE);
  }

  @Override
  public boolean reusesShells() {
    return true;
  }

  /** A line that was cut short lacks the final word. */
  @Override
  public String frame(String mark, String script, boolean first) {
    return (first ? PowerShell.PROGRAM : "") + words(mark) + " " + script + " .\n";
  }

  @Override
  public String opening(Visit visit) {
    return words("Open-Visit", visit.id());
  }

  @Override
  public String entering(Visit visit, List<String> forgotten, String script) {
    return words("Enter-Visit", visit.id(), String.join(" ", forgotten)) + " " + script;
  }

  @Override
  public String booted() {
    return words("Send-Boot");
  }

  @Override
  public String halting(Attempt attempt, String commandName, String verdict) {
    return words("Stop-Attempt", attempt.id(), commandName, verdict);
  }

  @Override
  public String leaving() {
    return words("Remove-Visit");
  }

  @Override
  public Command command(Attempt attempt, Workplace workplace) {
    String job = WindowsJob.of(attempt.step(), workplace);
    return watch ->
        words(
                "Watch-Attempt",
                watch.name(),
                attempt.bootId(),
                watch.mark(),
                watch.out(),
                watch.err(),
                watch.limit(),
                watch.overdue())
            + job;
  }

  @Override
  public Transfer transfer(Attempt attempt, Parcel parcel) throws BadStepException {
    return new WindowsTransfer(attempt.id(), parcel);
  }

  @Override
  public String newline() {
    return "\r\n";
  }

  @Override
  public boolean endedByShutdown(int exitCode) {
    return ENDED_BY_SHUTDOWN.contains(exitCode);
  }

  @Override
  public String places(Visit visit) {
    return "%USERPROFILE%";
  }

  @Override
  public String advice() {
    return "Check that the host runs Windows, and that this user can run Windows PowerShell 5.1"
        + " there, outside Constrained Language mode.";
  }

  @Override
  public void close() {
    winRm.close();
  }
}
