package dev.sutler.server.local;

import dev.sutler.base.testing.Installed;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A home whose local stack stays off the usual ports and downloads nothing. Its Temporal is the
 * real one if that is installed, and otherwise the SDK's test server. Closing it stops the stack.
 */
public final class TestHome implements AutoCloseable {
  private final ReleaseServer releases = new ReleaseServer();
  private final Map<String, String> environment = new HashMap<>();
  private final Path programs;
  private final Home home;

  public TestHome(Path folder) throws IOException {
    programs = Files.createDirectories(folder.resolve("bin"));
    Path temporal = programs.resolve("temporal");
    Optional<Path> real = Installed.program("temporal");
    if (real.isPresent()) {
      Files.createSymbolicLink(temporal, real.get());
    } else {
      Files.writeString(temporal, testServerScript());
      Files.setPosixFilePermissions(temporal, PosixFilePermissions.fromString("rwx------"));
    }
    home = new Home(folder.resolve("home, with spaces")).create();
    new LocalStackFolder(home).save(Ports.free());
    environment.put("PATH", programs + ":/usr/bin:/bin");
    environment.put("HOME", folder.toString());
    environment.put(Settings.HOME, home.root().toString());
    environment.put(TemporalRelease.MIRROR, releases.url());
  }

  private static String testServerScript() {
    return LaunchCommand.java(TemporalTestServer.class.getName()).stream()
        .map(word -> "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" ", "#!/bin/sh\nexec ", " \"$@\"\n"));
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
