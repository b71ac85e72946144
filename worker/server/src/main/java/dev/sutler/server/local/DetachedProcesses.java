package dev.sutler.server.local;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.sutler.base.file.Umask;
import dev.sutler.server.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts a service so that it outlives the CLI, its terminal and its Ctrl-C. */
final class DetachedProcesses {
  // A service serves every later CLI, so it must not keep the first one's variables and secrets.
  private static final List<String> PASSED_ON =
      List.of(
          "PATH",
          "HOME",
          "USER",
          "LOGNAME",
          "SHELL",
          "TMPDIR",
          "TZ",
          "LANG",
          "TF_CLI_CONFIG_FILE",
          "TF_PLUGIN_CACHE_DIR",
          Umask.VARIABLE);

  private final Map<String, String> environment;
  private final Path workingFolder;

  DetachedProcesses(Map<String, String> environment, Path workingFolder) {
    this.environment = environment;
    this.workingFolder = workingFolder;
  }

  /** Starts it with a new log, and keeps the one before as {@code NAME.previous}. */
  StartedProcess start(LaunchCommand launch, Path log) {
    List<String> command = new ArrayList<>(inNewSession());
    command.addAll(launch.command());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workingFolder.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    builder.environment().clear();
    builder.environment().putAll(environmentOf(launch));
    try {
      if (Files.exists(log)) {
        Files.move(log, log.resolveSibling(log.getFileName() + ".previous"), REPLACE_EXISTING);
      }
      return new StartedProcess(ProcessId.of(builder.start().pid()), launch.fingerprint());
    } catch (IOException e) {
      throw new LocalStackException(
          "Cannot start %s: %s".formatted(launch.command().get(0), e.getMessage()), e);
    }
  }

  private Map<String, String> environmentOf(LaunchCommand launch) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.keySet().retainAll(PASSED_ON);
    variables.putAll(networkVariables(environment));
    // The JVM reads file names in the locale's encoding.
    variables.put("LC_ALL", "C.UTF-8");
    Settings.file(environment).ifPresent(file -> variables.put(Settings.CONFIG, file.toString()));
    // A service is known to be ready by a line of its log.
    variables.put(Settings.LOG_FORMAT, "text");
    variables.putAll(launch.environment());
    return variables;
  }

  /** The way out to the network, but for a proxy whose address holds the caller's password. */
  static Map<String, String> networkVariables(Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>();
    environment.forEach(
        (name, value) -> {
          if (name.matches("(?i)(https?|no)_proxy") && !value.contains("@")) {
            variables.put(name, value);
          } else if (name.equals("SSL_CERT_FILE") && !value.isEmpty()) {
            variables.put(name, Path.of(value).toAbsolutePath().toString());
          }
        });
    return variables;
  }

  // Either program becomes the command, which so keeps the pid. macOS has Perl but no setsid.
  private List<String> inNewSession() {
    Map<String, String> path =
        Map.of("PATH", environment.getOrDefault("PATH", "") + ":/usr/bin:/bin");
    Optional<Path> setsid = Programs.find("setsid", path);
    if (setsid.isPresent()) {
      return List.of(setsid.get().toString());
    }
    return Programs.find("perl", path)
        .map(perl -> List.of(perl.toString(), "-MPOSIX", "-e", "setsid; exec {$ARGV[0]} @ARGV"))
        .orElseThrow(
            () ->
                new LocalStackException(
                    "The local stack needs setsid (util-linux) or Perl. Install one of them."));
  }
}
