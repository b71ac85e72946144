package dev.sutler.server.local;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Finds the {@code temporal} program, or installs it once in Sutler's cache. */
final class TemporalProgram {
  static final String VERSION = "1.7.0";

  private static final List<String> CONDA_CLIENTS = List.of("micromamba", "mamba", "conda");
  private static final Duration INSTALL_LIMIT = Duration.ofMinutes(15);

  private final Home home;
  private final Map<String, String> environment;
  private final Consumer<String> notices;

  TemporalProgram(Home home, Map<String, String> environment, Consumer<String> notices) {
    this.home = home;
    this.environment = environment;
    this.notices = notices;
  }

  /**
   * The caller holds the stack's lock.
   *
   * @throws LocalStackException if no source has it, each failure having been told as a notice
   */
  Path obtain() {
    return Programs.find("temporal", environment)
        .or(this::cached)
        .or(this::install)
        .orElseThrow(
            () ->
                new LocalStackException(
                    "The local stack needs the temporal program, which is not on PATH and could not be installed. Install it (https://docs.temporal.io/cli), or set %s to a mirror of its releases, or set %s to a Temporal server that has a Sutler worker."
                        .formatted(TemporalRelease.MIRROR, Settings.TEMPORAL_ADDRESS)));
  }

  // Only ever made by a rename, so an installation that was cut short is never taken for whole.
  private Path cachedFile() {
    return home.cache().resolve("temporal-" + VERSION);
  }

  private Optional<Path> cached() {
    return Optional.of(cachedFile()).filter(Files::isExecutable);
  }

  private Optional<Path> install() {
    for (String name : CONDA_CLIENTS) {
      Optional<Path> client = Programs.find(name, environment);
      if (client.isPresent()
          && tryInstalling("conda-forge with " + name, () -> fromCondaForge(client.get()))) {
        return cached();
      }
    }
    TemporalRelease release = TemporalRelease.of(environment);
    tryInstalling(release.host(), () -> release.download(home.cache()));
    return cached();
  }

  private boolean tryInstalling(String origin, Source source) {
    notices.accept("Installing Temporal %s from %s...".formatted(VERSION, origin));
    try {
      Files.createDirectories(home.cache());
      Files.move(source.fetch(), cachedFile(), ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      notices.accept("That failed: " + e.getMessage());
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LocalStackException("Interrupted while installing Temporal.", e);
    }
  }

  private Path fromCondaForge(Path client) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(home.cache(), "conda-");
    Path prefix = folder.resolve("temporal");
    Path log = home.logs().resolve("temporal-install.log");
    ProcessBuilder builder =
        new ProcessBuilder(
                client.toString(),
                "create",
                "--yes",
                "--prefix",
                prefix.toString(),
                "--override-channels",
                "--channel",
                "conda-forge",
                "temporalio-cli=" + VERSION)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    Path program = prefix.resolve("bin/temporal");
    try {
      if (!process.waitFor(INSTALL_LIMIT.toSeconds(), TimeUnit.SECONDS)
          || process.exitValue() != 0
          || !Files.isExecutable(program)) {
        throw new IOException(client.getFileName() + " did not install it; see " + log);
      }
    } finally {
      process.destroyForcibly();
    }
    return Files.createSymbolicLink(folder.resolve("link"), home.cache().relativize(program));
  }

  /** Puts the program somewhere in the cache, and returns that place. */
  private interface Source {
    Path fetch() throws IOException, InterruptedException;
  }
}
