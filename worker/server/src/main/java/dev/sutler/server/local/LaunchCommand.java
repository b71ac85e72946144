package dev.sutler.server.local;

import dev.sutler.runtime.session.ComputingRuns;
import dev.sutler.server.settings.ApiSettings;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import dev.sutler.workflows.SearchKeys;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one service is started.
 *
 * @param environment what it gets besides the few variables that every service does
 * @param fingerprint see {@link StartedProcess}
 */
record LaunchCommand(List<String> command, Map<String, String> environment, String fingerprint) {
  private static final String NO_FINGERPRINT = "-";

  // Together with GOGC and the pragmas, these make an activity two to four times cheaper.
  private static final List<String> TEMPORAL_TUNING =
      List.of(
          "system.enableActivityEagerExecution=true",
          "history.transferProcessorMaxPollRPS=500",
          "matching.numTaskqueueReadPartitions=1",
          "matching.numTaskqueueWritePartitions=1");

  static LaunchCommand temporal(Path program, Home home, Ports ports) {
    List<String> command = new ArrayList<>(List.of(program.toString(), "server", "start-dev"));
    command.add("--ip=" + Ports.HOST);
    command.add("--port=" + ports.temporal());
    command.add("--ui-port=" + ports.ui());
    // Relative to the service's working folder: the server puts this name in a URI without quoting
    // it.
    command.add("--db-filename=temporal.db");
    command.add("--sqlite-pragma=journal_mode=WAL");
    command.add("--sqlite-pragma=synchronous=NORMAL");
    TEMPORAL_TUNING.forEach(setting -> command.add("--dynamic-config-value=" + setting));
    SearchKeys.ALL.forEach(key -> command.add("--search-attribute=" + key.getName() + "=Keyword"));
    // A home of its own keeps the user's Temporal profiles, which name other servers, out of it.
    return new LaunchCommand(
        command, Map.of("GOGC", "400", "HOME", home.localStack().toString()), NO_FINGERPRINT);
  }

  static LaunchCommand kafka(Ports ports, Duration delay) {
    return new LaunchCommand(
        java(
            "-Xmx256m",
            KafkaBroker.class.getName(),
            String.valueOf(ports.kafka()),
            String.valueOf(ports.kafkaController()),
            String.valueOf(delay.toMillis())),
        Map.of(),
        NO_FINGERPRINT);
  }

  static LaunchCommand worker(List<String> mainClassAndArguments, Settings settings) {
    Map<String, String> environment = new HashMap<>();
    environment.put(Settings.HOME, settings.home().root().toString());
    settings.temporalAddress().ifPresent(text -> environment.put(Settings.TEMPORAL_ADDRESS, text));
    settings.uiUrl().ifPresent(text -> environment.put(Settings.UI_URL, text));
    settings
        .kafkaBootstrapServers()
        .ifPresent(text -> environment.put(Settings.KAFKA_BOOTSTRAP_SERVERS, text));
    settings
        .variable(ApiSettings.ADDRESS)
        .ifPresent(text -> environment.put(ApiSettings.ADDRESS, text));
    List<String> arguments = new ArrayList<>(ownOptions("-Xmx"));
    arguments.add(
        "-XX:OnOutOfMemoryError=touch \"$%s/%s\""
            .formatted(Settings.HOME, ComputingRuns.HEAP_EXHAUSTED));
    arguments.addAll(mainClassAndArguments);
    return new LaunchCommand(
        java(arguments.toArray(String[]::new)), environment, workerFingerprint(settings));
  }

  /** The servers that a worker talks to, then its build: each build has a folder of its own. */
  static String workerFingerprint(Settings settings) {
    return servers(settings) + Integer.toHexString(classPath().hashCode());
  }

  /** The start of the fingerprint of every worker that talks to these servers. */
  static String servers(Settings settings) {
    return String.join(
        " ",
        settings.temporalAddress().orElse("-"),
        settings.uiUrl().orElse("-"),
        settings.kafkaBootstrapServers().orElse("-"),
        "");
  }

  static List<String> java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-Xms64m",
            "-Dfile.encoding=UTF-8"));
    Stream.of(
            "-XX:SharedArchiveFile=",
            "-XX:+UnlockDiagnostic",
            "-XX:ArchiveRelocation",
            "--enable-native-access",
            "-Dsun.misc.unsafe")
        .forEach(start -> command.addAll(ownOptions(start)));
    command.addAll(List.of("-cp", classPath()));
    command.addAll(List.of(arguments));
    return command;
  }

  private static List<String> ownOptions(String start) {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith(start))
        .toList();
  }

  private static String classPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
