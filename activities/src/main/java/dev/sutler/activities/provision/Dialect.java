package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one family of machines is spoken to: its shells, and the scripts that they take. The events
 * that come back are the same for all, and so is everything that is decided on them.
 */
public interface Dialect extends AutoCloseable {

  /**
   * Where the following of a command takes up.
   *
   * @param name what the command's files start with
   * @param mark starts the line that closes each log
   * @param out the bytes of the first log to pass over
   * @param err the same for the second log; null if there is one log only
   * @param limit the seconds after which the host ends the command by itself
   * @param overdue whether it is too late for the command to start
   */
  record Watch(
      String name,
      String mark,
      long out,
      @Nullable Long err,
      @Nullable Long limit,
      boolean overdue) {}

  /** An attempt's command, read from the worker's files once. */
  interface Command {

    /** Starts it unless it is claimed, and reports on it for each empty line that is then sent. */
    String following(Watch watch);
  }

  /** An upload. */
  interface Transfer {

    /** Says "ready" with an offer, takes what is sent, and says "ended" or "failed". */
    String receiving(boolean overdue);

    /** Sends all of it, and flushes. */
    void send(String offer, OutputStream out) throws IOException, BadStepException;
  }

  /** Tries once to start a shell where the visit takes place. */
  Shell start(Visit visit, boolean terminal) throws UnreachableException, InterruptedException;

  /** Whether a shell takes another script after one that entered a visit. */
  boolean reusesShells();

  /** All that is sent to a shell to run a script, before which it says "begin". */
  String frame(String mark, String script, boolean first);

  /** Makes the visit's folder, and says "opened" with the boot id, or "failed". */
  String opening(Visit visit);

  /**
   * Finds the visit's folder or says "absent", removes the files of the given attempts, and runs
   * one of the scripts below.
   */
  String entering(Visit visit, List<String> forgotten, String script);

  /** Says "booted" with the boot id. */
  String booted();

  /** Gives an attempt and its command a verdict, ends the latter, and says "over" or "remains". */
  String halting(Attempt attempt, String commandName, String verdict);

  /** Removes the visit's folder, and says "left". */
  String leaving();

  /** What an attempt runs; for an upload, its {@code unless}. */
  Command command(Attempt attempt, Workplace workplace);

  Transfer transfer(Attempt attempt, Parcel parcel) throws BadStepException;

  /** What commands end their lines with. */
  String newline();

  /** Whether a command ends with this code when the machine goes down under it. */
  boolean endedByShutdown(int exitCode);

  /** Where the visit's folder may be, for an error. */
  String places(Visit visit);

  /** What to check when a login works and its shell does not. */
  String advice();

  @Override
  void close();
}
