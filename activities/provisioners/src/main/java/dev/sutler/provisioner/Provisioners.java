package dev.sutler.provisioner;

import dev.sutler.base.step.FolderPlacement;
import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.UploadManifest;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.BadStepException;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.provisioner.attempt.ReachResult;
import dev.sutler.provisioner.attempt.WorkerDirectory;
import dev.sutler.provisioner.check.FolderSearch;
import dev.sutler.provisioner.check.HostCheckResult;
import dev.sutler.provisioner.check.HostChecker;
import dev.sutler.provisioner.check.StepCheck;
import dev.sutler.provisioner.host.AttemptExecution;
import dev.sutler.provisioner.host.HostDialect;
import dev.sutler.provisioner.host.HostInspection;
import dev.sutler.provisioner.host.HostSession;
import dev.sutler.provisioner.host.Sudo;
import dev.sutler.provisioner.local.LocalAttempts;
import dev.sutler.provisioner.posix.PosixDialect;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.protocol.Verdict;
import dev.sutler.provisioner.ssh.SshTransport;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.CurrentHostKeys;
import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.upload.UploadManifests;
import dev.sutler.provisioner.upload.UploadPayload;
import dev.sutler.provisioner.windows.WindowsDialect;
import dev.sutler.provisioner.winrm.WinRmTransport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out the steps of one run, keeping one connection per host. Safe for many threads.
 *
 * <p>An attempt goes through {@link #reach}, then the caller's durable record of its start, then
 * {@link #run}, then the durable record of its outcome, then {@link #forget}. A caller that finds
 * an attempt started and unfinished calls {@link #run} again, with no {@link #reach} before it.
 */
public final class Provisioners implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Provisioners.class);
  private static final Duration STOP_LIMIT = Duration.ofMillis(9_500);
  private static final Duration CLEANUP_LIMIT = Duration.ofSeconds(5);

  /**
   * The target's next request makes sure of a {@link #forget}, unless none comes within this time.
   */
  private static final Duration FORGET_DELAY = Duration.ofSeconds(1);

  /** A host that is away at its cleanup is tried so often more, and as the run ends. */
  private static final int CLEANUP_RETRIES = 12;

  private static final Duration CLEANUP_PAUSE = Duration.ofSeconds(3);

  private final WorkerDirectory directory;
  private final SshTransport ssh;
  private final WinRmTransport winRm;
  private final HostDialect posix;
  private final HostDialect windows;
  private final Sudo sudo;
  private final @Nullable LocalAttempts local;
  private final Map<String, HostSession> sessions = new ConcurrentHashMap<>();

  /** By id, the targets whose hosts may not have heard of a {@link #forget}. */
  private final Map<String, ExecutionTarget> forgetting = new ConcurrentHashMap<>();

  /** The targets that are done with, and whose folders may still be there. */
  private final Map<ExecutionTarget, HostSession> removing = new ConcurrentHashMap<>();

  /** The ids of the targets whose folders are gone, which takes no second login. */
  private final Set<String> removed = ConcurrentHashMap.newKeySet();

  private Provisioners(WorkerDirectory directory, Path attemptsFolder) {
    this.directory = directory;
    this.ssh = new SshTransport(directory.environment().get("SSH_AUTH_SOCK"), directory::resolve);
    this.winRm = new WinRmTransport(directory.environment());
    this.posix = new PosixDialect(attemptsFolder, ssh);
    this.sudo = new Sudo(posix);
    this.windows = new WindowsDialect(ssh, winRm);
    this.local = LocalAttempts.in(attemptsFolder).orElse(null);
  }

  /**
   * The provisioners of one run. Nothing is connected or made until a target needs it.
   *
   * @param workingFolder the run's folder: local commands start in it, and relative paths are taken
   *     from it
   * @param environment all that local commands get; nothing is inherited from this process
   * @param attemptsFolder the worker's private folder for local targets
   */
  public static Provisioners open(
      Path workingFolder, Map<String, String> environment, Path attemptsFolder) {
    return new Provisioners(new WorkerDirectory(workingFolder, environment), attemptsFolder);
  }

  private HostSession session(ExecutionTarget target) {
    return sessions.computeIfAbsent(target.id(), id -> newSession(target));
  }

  /** For looking only: a new session is not kept. */
  private HostSession knownOrNew(ExecutionTarget target) {
    return Objects.requireNonNullElseGet(sessions.get(target.id()), () -> newSession(target));
  }

  private HostSession newSession(ExecutionTarget target) {
    return new HostSession(target, dialect(target), sudo);
  }

  private HostDialect dialect(ExecutionTarget target) {
    HostConnection connection = target.connection();
    return connection != null && connection.windows() ? windows : posix;
  }

  /**
   * Tries once to get to where the step runs, and makes the target's folder there. Runs nothing of
   * the user's. Cheap when that has been done.
   */
  public ReachResult reach(ExecutionTarget target) {
    if (local != null && target.isLocal()) {
      return local.reach(target);
    }
    removed.remove(target.id());
    try {
      return session(target).reach(target);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new ReachResult.NotYet("the worker was interrupted", "Run it again.", Duration.ZERO);
    }
  }

  /**
   * Starts the attempt unless its id is already claimed, follows it, and returns how it ended. A
   * broken connection is made again until the connection's timeout.
   *
   * @throws InterruptedException when the caller stops following; the attempt itself goes on
   */
  public AttemptOutcome run(Attempt attempt, OutputSink output) throws InterruptedException {
    ExecutionTarget target = attempt.target();
    if (local != null && target.isLocal()) {
      return local.run(
          new AttemptExecution(attempt, new HostSession(target, posix, sudo), directory),
          directory,
          output);
    }
    return new AttemptExecution(attempt, session(target), directory).run(output, ssh);
  }

  /**
   * Ends the attempt's processes, and keeps it from starting if it has not. Returns within ten
   * seconds.
   *
   * @return whether the attempt is known to be over
   */
  public boolean stop(Attempt attempt) {
    AttemptExecution execution =
        new AttemptExecution(attempt, session(attempt.target()), directory);
    return within(STOP_LIMIT, () -> execution.stop(Verdict.Simple.STOPPED));
  }

  /**
   * The keys that the target's SSH host has now; empty if they cannot be learned. It never logs in
   * there, so it is to be called right after a step, while the step's connection is open.
   */
  public Optional<CurrentHostKeys> hostKeys(ExecutionTarget target) throws InterruptedException {
    return ssh.hostKeys(target.connection(), target.pins(), knownOrNew(target)::listHostKeys);
  }

  /** What an upload would send now. It reads the whole source, and reaches no host. */
  public UploadManifest manifest(StepAction.Upload upload) throws BadStepException {
    return UploadManifests.of(UploadPayload.of(upload, directory));
  }

  /**
   * Where an upload is on the target's host. Empty if it has only one place to go, which takes no
   * request, or if that cannot be learned.
   *
   * @param justSent whether the upload has only now ended
   */
  public Optional<FolderPlacement> placement(
      StepAction.Upload upload, ExecutionTarget target, boolean justSent)
      throws InterruptedException {
    try {
      HostInspection inspection = new HostInspection(target, knownOrNew(target));
      return new FolderSearch(UploadPayload.of(upload, directory), inspection).find(justSent);
    } catch (BadStepException | IOException e) {
      LOG.debug("An uploaded folder could not be looked for", e);
      return Optional.empty();
    }
  }

  /**
   * Looks at whether one instance's uploads are as they were left, and its {@code unless} commands
   * hold. It needs no {@link #reach} and no {@link #cleanUp}, and writes nothing on a host. Steps
   * with the same connection and sudo user take one request, and a host is not waited for. Where
   * several of the steps upload to one path, only the last is held to it.
   *
   * @param steps in the order in which they run; one with nothing to check costs nothing
   * @return one result for each step, in their order
   */
  public List<HostCheckResult> check(List<StepCheck> steps) throws InterruptedException {
    return new HostChecker(directory, this::dialect, this::newSession, ssh).check(steps);
  }

  /** The same right after a step on this target, whose shell serves for uploads that went there. */
  public List<HostCheckResult> checkAfterStep(List<StepCheck> steps, ExecutionTarget latest)
      throws InterruptedException {
    Function<ExecutionTarget, HostSession> sessionFor =
        target ->
            Objects.equals(target.connection(), latest.connection())
                    && Objects.equals(target.sudo(), latest.sudo())
                ? knownOrNew(latest)
                : newSession(target);
    return new HostChecker(directory, this::dialect, sessionFor, ssh).check(steps);
  }

  /** Removes the script and output of an attempt whose outcome is stored. Does not block. */
  public void forget(Attempt attempt) {
    forgetLater(attempt);
    if (local == null || !attempt.target().isLocal()) {
      session(attempt.target()).sendForget(attempt.target(), attempt.id());
    }
  }

  /** Like {@link #forget}, when a request is about to follow on which that can ride. */
  public void forgetLater(Attempt attempt) {
    ExecutionTarget target = attempt.target();
    if (local != null && target.isLocal()) {
      local.forget(attempt);
      return;
    }
    session(target).forget(attempt.id());
    forgetting.put(target.id(), attempt.reboots() ? target.acrossRestart() : target);
    BackgroundThreads.after(
        FORGET_DELAY, () -> within(CLEANUP_LIMIT, () -> sendForgets(target.id())));
  }

  private boolean sendForgets(String targetId) throws IOException, InterruptedException {
    ExecutionTarget target = forgetting.remove(targetId);
    HostSession session = sessions.get(targetId);
    if (target != null && session != null && session.hasPendingForgets()) {
      session.ask(session.pinned(target), new HostRequest.ReadBootId());
    }
    return true;
  }

  /**
   * Removes the target's folder, after which none of its attempts can start. A host that does not
   * answer is tried again in the background for a while, and a last time by {@link #close}.
   *
   * @return false if the folder may still be there
   */
  public boolean cleanUp(ExecutionTarget target) {
    if (local != null && target.isLocal()) {
      local.removeFolder(target);
      return true;
    }
    if (!removed.contains(target.id())) {
      HostSession session = session(target);
      sessions.remove(target.id());
      forgetting.remove(target.id());
      session.cancelPendingForgets();
      removing.put(target, session);
      keepRemoving(target, CLEANUP_RETRIES);
    }
    return removed.contains(target.id());
  }

  private void keepRemoving(ExecutionTarget target, int retries) {
    if (!within(CLEANUP_LIMIT, () -> removeFolder(target)) && retries > 0) {
      BackgroundThreads.after(CLEANUP_PAUSE, () -> keepRemoving(target, retries - 1));
    }
  }

  private boolean removeFolder(ExecutionTarget target) throws IOException, InterruptedException {
    HostSession session = removing.get(target);
    if (session != null) {
      try {
        session.ask(session.pinned(target), new HostRequest.RemoveFolder());
      } catch (UnreachableException e) {
        // More refused logins could get the worker banned.
        if (!e.isRefusal()) {
          throw e;
        }
      }
      session.closeShells();
      removing.remove(target);
      removed.add(target.id());
    }
    return true;
  }

  /** Closes the connections. Running attempts go on. */
  @Override
  public void close() {
    within(CLEANUP_LIMIT, this::finishCleanup);
    removing.clear();
    sessions.values().forEach(HostSession::closeShells);
    winRm.close();
    ssh.close();
  }

  private boolean finishCleanup() throws ExecutionException, InterruptedException {
    List<Future<Boolean>> lastTries = new ArrayList<>();
    for (ExecutionTarget target : removing.keySet()) {
      lastTries.add(
          BackgroundThreads.call(() -> within(CLEANUP_LIMIT, () -> removeFolder(target))));
    }
    for (String targetId : List.copyOf(forgetting.keySet())) {
      within(CLEANUP_LIMIT, () -> sendForgets(targetId));
    }
    for (Future<Boolean> lastTry : lastTries) {
      lastTry.get();
    }
    return true;
  }

  /**
   * The task's answer, or false if it fails or is late. A caller that was interrupted is served
   * too, since that is just when steps are stopped and cleared up.
   */
  private static boolean within(Duration limit, Callable<Boolean> task) {
    boolean interrupted = Thread.interrupted();
    Future<Boolean> answer = BackgroundThreads.call(task);
    try {
      return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
      return false;
    } catch (ExecutionException | TimeoutException e) {
      LOG.debug("A machine could not be reached to stop or clear up a step", e);
      answer.cancel(true);
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
