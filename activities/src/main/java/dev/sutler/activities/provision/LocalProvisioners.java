package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.source.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the visits of local-exec without a shell, whose processes would cost several times what a
 * short command does. The files and the runner are those of a host, so a shell can stop what was
 * started here. All else goes to the shells, as do local commands on a worker that is not Linux.
 */
final class LocalProvisioners implements Provisioners {
  private static final Logger LOG = LoggerFactory.getLogger(LocalProvisioners.class);
  private static final List<String> DETACH =
      List.of("/usr/bin/setsid", "/usr/bin/env", "--default-signal");

  /** Empty where this way does not work. */
  private static final Optional<String> BOOT_ID = probe();

  private final Provisioners shells;
  private final Workplace workplace;
  private final Dialect posix;
  private final Path attempts;
  private final String bootId;

  private LocalProvisioners(
      Provisioners shells, Workplace workplace, Dialect posix, Path attempts, String bootId) {
    this.shells = shells;
    this.workplace = workplace;
    this.posix = posix;
    this.attempts = attempts.toAbsolutePath();
    this.bootId = bootId;
  }

  static Provisioners before(
      Provisioners shells, Workplace workplace, Dialect posix, Path attempts) {
    return BOOT_ID
        .<Provisioners>map(id -> new LocalProvisioners(shells, workplace, posix, attempts, id))
        .orElse(shells);
  }

  /** Starts a command in a session of its own, with no signal ignored or blocked. */
  static ProcessBuilder detached(String... command) {
    return LocalShell.builder(
        Stream.concat(DETACH.stream(), Stream.of(command)).toArray(String[]::new));
  }

  private static Optional<String> probe() {
    try {
      String id = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
      Process trial = detached("true").redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      trial.getOutputStream().close();
      return trial.onExit().join().exitValue() == 0 ? Optional.of(id) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public Reach reach(Visit visit) {
    if (visit.connection() != null) {
      return shells.reach(visit);
    }
    try {
      Files.createDirectories(
          folder(visit),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      return new Reach.Reached(bootId, Pins.NONE);
    } catch (IOException e) {
      return new Reach.Never("nothing can be written in " + attempts + "; is the disk full?");
    }
  }

  @Override
  public Outcome run(Attempt attempt, OutputSink output) throws InterruptedException {
    if (attempt.visit().connection() != null) {
      return shells.run(attempt, output);
    }
    Errand errand = new Errand(attempt, new Site(attempt.visit(), posix));
    return errand.persist(output, () -> follow(errand, new Follower(errand, output)));
  }

  private Outcome follow(Errand errand, Follower follower)
      throws IOException, InterruptedException {
    Attempt attempt = errand.attempt();
    Path folder = folder(attempt.visit());
    if (!Files.isDirectory(folder)) {
      return errand.absent(bootId);
    }
    Dialect.Watch watch = follower.watch();
    try (LocalLooks looks =
        new LocalLooks(folder.resolve(watch.name()), bootId.equals(attempt.bootId()), watch)) {
      if (looks.isToBeStarted()) {
        if (watch.overdue()) {
          errand.halt("timeout");
        }
        looks.start(PosixDialect.runner(Job.of(attempt, workplace), watch, false));
      }
      return follower.follow(looks);
    }
  }

  @Override
  public boolean stop(Attempt attempt) {
    return shells.stop(attempt);
  }

  @Override
  public void forget(Attempt attempt) {
    if (attempt.visit().connection() != null) {
      shells.forget(attempt);
      return;
    }
    for (String log : List.of(".out", ".err")) {
      // What stays goes with the visit's folder.
      boolean unused =
          folder(attempt.visit()).resolve(Site.checked(attempt.id()) + log).toFile().delete();
    }
  }

  /** The rename takes the folder from under any attempt that is about to claim its id. */
  @Override
  public void leave(Visit visit) {
    if (visit.connection() != null) {
      shells.leave(visit);
      return;
    }
    Path left = attempts.resolve(visit.id() + "." + UUID.randomUUID());
    try {
      Folders.delete(folder(visit).toFile().renameTo(left.toFile()) ? left : folder(visit));
    } catch (IOException | UncheckedIOException e) {
      LOG.warn("The files of a local step were left: {}", e.toString());
    }
  }

  private Path folder(Visit visit) {
    return attempts.resolve(Site.checked(visit.id()));
  }

  @Override
  public void close() {
    shells.close();
  }
}
