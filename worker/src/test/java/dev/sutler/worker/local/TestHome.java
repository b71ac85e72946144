package dev.sutler.worker.local;

import dev.sutler.worker.settings.Home;
import dev.sutler.worker.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A home whose local stack stays off the usual ports and downloads nothing. Its Temporal is the
 * real one if that is on PATH, and otherwise the in-memory server. Closing it stops the stack.
 */
public final class TestHome implements AutoCloseable {
  private final ReleaseServer releases = new ReleaseServer();
  private final Map<String, String> environment = new HashMap<>();
  private final Path programs;
  private final Home home;

  public TestHome(Path folder) throws IOException {
    programs = Files.createDirectories(folder.resolve("bin"));
    Optional<Path> temporal = Programs.find("temporal", System.getenv());
    if (temporal.isPresent()) {
      Files.createSymbolicLink(programs.resolve("temporal"), temporal.get());
    }
    home = new Home(folder.resolve("home, with spaces")).create();
    new StackFolder(home).save(Ports.free());
    environment.put("PATH", programs + ":/usr/bin:/bin");
    environment.put("HOME", folder.toString());
    environment.put(Settings.HOME, home.root().toString());
    environment.put(TemporalRelease.MIRROR, releases.url());
  }

  public Home home() {
    return home;
  }

  /** The environment of a user of this home, which a test may add to. */
  public Map<String, String> environment() {
    return environment;
  }

  /** The folder that comes first on that user's PATH. */
  Path programs() {
    return programs;
  }

  ReleaseServer releases() {
    return releases;
  }

  @Override
  public void close() {
    releases.close();
    new LocalStack(home, environment, List.of(), notice -> {}).down();
  }
}
