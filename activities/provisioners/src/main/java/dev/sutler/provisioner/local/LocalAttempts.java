package dev.sutler.provisioner.local;

import dev.sutler.base.file.Folders;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.provisioner.attempt.ReachResult;
import dev.sutler.provisioner.attempt.WorkerDirectory;
import dev.sutler.provisioner.host.AttemptExecution;
import dev.sutler.provisioner.host.CommandFollower;
import dev.sutler.provisioner.host.HostSession;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.protocol.Verdict;
import dev.sutler.provisioner.transport.PinnedKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs local-exec with no shell to follow it, whose processes would cost several times what a short
 * command does. The files are those of a host, so a shell can stop what was started here.
 */
public final class LocalAttempts {
  private static final Logger LOG = LoggerFactory.getLogger(LocalAttempts.class);

  /** Empty where this way does not work. */
  private static final Optional<String> BOOT_ID = probe();

  private final Path attempts;
  private final String bootId;

  private LocalAttempts(Path attempts, String bootId) {
    this.attempts = attempts.toAbsolutePath();
    this.bootId = bootId;
  }

  /** Empty unless the worker is Linux and has Perl. Local commands then go through a shell. */
  public static Optional<LocalAttempts> in(Path attempts) {
    return BOOT_ID.map(id -> new LocalAttempts(attempts, id));
  }

  private static Optional<String> probe() {
    try {
      String id = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
      RunnerSpawner.get();
      return Optional.of(id);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Makes the folder of the target. */
  public ReachResult reach(ExecutionTarget target) {
    try {
      Files.createDirectories(
          folder(target),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      return new ReachResult.Reached(bootId, PinnedKeys.NONE);
    } catch (IOException e) {
      return new ReachResult.Never("nothing can be written in " + attempts + "; is the disk full?");
    }
  }

  /** Starts the attempt unless it is claimed, and follows it to its end. */
  public AttemptOutcome run(
      AttemptExecution execution, WorkerDirectory directory, OutputSink output)
      throws InterruptedException {
    PlainCommand plain = PlainCommand.of(execution.attempt().step(), directory).orElse(null);
    return execution.reconnecting(
        output, () -> follow(execution, plain, new CommandFollower(execution, output)));
  }

  private AttemptOutcome follow(
      AttemptExecution execution, @Nullable PlainCommand plain, CommandFollower follower)
      throws IOException, InterruptedException {
    HostRequest.Follow request = follower.request(plain == null ? execution.job() : "");
    Attempt attempt = request.attempt();
    Path folder = folder(attempt.target());
    if (!Files.isDirectory(folder)) {
      return execution.folderAbsent(bootId);
    }
    LocalAttemptPoller poller =
        new LocalAttemptPoller(
            folder.resolve(attempt.id()), bootId.equals(attempt.bootId()), request);
    if (poller.isToBeStarted()) {
      if (request.overdue()) {
        execution.stop(Verdict.Simple.TIMEOUT);
      }
      poller.start(request, plain);
    }
    return follower.follow(poller);
  }

  /** Removes the attempt's logs. */
  public void forget(Attempt attempt) {
    for (String log : List.of(".out", ".err")) {
      // What stays goes with the target's folder.
      boolean unused =
          folder(attempt.target())
              .resolve(HostSession.checkedId(attempt.id()) + log)
              .toFile()
              .delete();
    }
  }

  /** The rename takes the folder from under any attempt that is about to claim its id. */
  public void removeFolder(ExecutionTarget target) {
    Path left = attempts.resolve(target.id() + "." + UUID.randomUUID());
    try {
      Folders.delete(folder(target).toFile().renameTo(left.toFile()) ? left : folder(target));
    } catch (IOException | UncheckedIOException e) {
      LOG.warn("The files of a local step were left: {}", e.toString());
    }
  }

  private Path folder(ExecutionTarget target) {
    return attempts.resolve(HostSession.checkedId(target.id()));
  }
}
