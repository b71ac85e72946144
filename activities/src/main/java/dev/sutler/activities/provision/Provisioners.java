package dev.sutler.activities.provision;

import dev.sutler.activities.provision.windows.WindowsDialect;
import dev.sutler.activities.ssh.SshTransport;
import dev.sutler.activities.winrm.WinRmTransport;
import java.nio.file.Path;
import java.util.Map;

/**
 * Carries out the steps of one run, keeping one connection per host. Safe for many threads.
 *
 * <p>An attempt goes through {@link #reach}, then the caller's durable record of its start, then
 * {@link #run}, then the durable record of its outcome, then {@link #forget}. A caller that finds
 * an attempt started and unfinished calls {@link #run} again, with no {@link #reach} before it.
 */
public interface Provisioners extends AutoCloseable {

  /**
   * The provisioners of one run. Nothing is connected or made until a visit needs it.
   *
   * @param workingFolder the run's folder: local commands start in it, and relative paths are taken
   *     from it
   * @param environment all that local commands get; nothing is inherited from this process
   * @param attemptsFolder the worker's private folder for local visits
   */
  static Provisioners open(
      Path workingFolder, Map<String, String> environment, Path attemptsFolder) {
    Workplace workplace = new Workplace(workingFolder, environment);
    SshTransport ssh = new SshTransport(environment.get("SSH_AUTH_SOCK"), workplace::resolve);
    Dialect posix = new PosixDialect(attemptsFolder, ssh);
    Provisioners shells =
        new ShellProvisioners(workplace, posix, new WindowsDialect(ssh, new WinRmTransport()));
    return LocalProvisioners.before(shells, workplace, posix, attemptsFolder);
  }

  /**
   * Tries once to get to where the step runs, and opens the visit there. Runs nothing of the
   * user's. Cheap when the visit is already open.
   */
  Reach reach(Visit visit);

  /**
   * Starts the attempt unless its id is already claimed, follows it, and returns how it ended. A
   * broken connection is made again until the connection's timeout.
   *
   * @throws InterruptedException when the caller stops following; the attempt itself goes on
   */
  Outcome run(Attempt attempt, OutputSink output) throws InterruptedException;

  /**
   * Ends the attempt's processes, and keeps it from starting if it has not. Returns within ten
   * seconds.
   *
   * @return whether the attempt is known to be over
   */
  boolean stop(Attempt attempt);

  /** Removes the script and output of an attempt whose outcome is stored. Does not block. */
  void forget(Attempt attempt);

  /**
   * Removes all that the visit left, after which none of its attempts can start. A host that does
   * not answer is tried again in the background for a while, and a last time by {@link #close}.
   */
  void leave(Visit visit);

  /** Closes the connections. Running attempts go on. */
  @Override
  void close();
}
