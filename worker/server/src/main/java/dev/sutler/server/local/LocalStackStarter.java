package dev.sutler.server.local;

import dev.sutler.server.settings.ApiSettings;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Starts whichever services are missing, and waits for none. The caller holds the stack's lock. */
final class LocalStackStarter {
  static final Duration GRACE = Duration.ofSeconds(20);

  /** Kafka's start takes as much CPU as that of the services which a run waits for. */
  private static final Duration KAFKA_DELAY = Duration.ofSeconds(4);

  private final Home home;
  private final LocalStackFolder folder;
  private final DetachedProcesses launcher;
  private final TemporalProgram temporalProgram;
  private final List<String> workerProgram;
  private final Consumer<String> notices;

  LocalStackStarter(
      Home home,
      Map<String, String> environment,
      List<String> workerProgram,
      Consumer<String> notices) {
    this.home = home;
    this.folder = new LocalStackFolder(home);
    this.launcher = new DetachedProcesses(environment, home.localStack());
    this.temporalProgram = new TemporalProgram(home, environment, notices);
    this.workerProgram = workerProgram;
    this.notices = notices;
  }

  /** What the worker and the CLI need to reach a stack on these ports. */
  static Settings settings(Home home, Optional<Ports> ports) {
    Map<String, String> servers = new HashMap<>();
    ports.ifPresent(
        known -> {
          servers.put(Settings.TEMPORAL_ADDRESS, known.temporalAddress());
          servers.put(Settings.KAFKA_BOOTSTRAP_SERVERS, known.kafkaAddress());
          servers.put(Settings.UI_URL, known.uiUrl());
          known.apiAddress().ifPresent(address -> servers.put(ApiSettings.ADDRESS, address));
        });
    return Settings.of(home, servers);
  }

  /** Returns the services that it started, which are all that were missing, needed now or not. */
  List<LocalService> startMissing(List<LocalService> needed) {
    List<LocalService> missing =
        new ArrayList<>(
            Arrays.stream(LocalService.values())
                .filter(service -> folder.running(service).isEmpty())
                .toList());
    // Before ports are chosen, since an installation takes long enough for them to be taken.
    Optional<Path> program =
        missing.contains(LocalService.TEMPORAL)
            ? Optional.of(temporalProgram.obtain())
            : Optional.empty();
    Ports ports = choosePorts(missing);
    Settings settings = settings(home, Optional.of(ports));
    if (stopOutdatedWorker(settings, ports, missing.contains(LocalService.TEMPORAL))) {
      missing.add(LocalService.WORKER);
    }
    if (!missing.isEmpty()) {
      notices.accept(
          missing.stream()
              .map(LocalService::label)
              .collect(Collectors.joining(", ", "Starting the local stack: ", "...")));
    }
    for (LocalService service : missing) {
      LaunchCommand launch =
          switch (service) {
            case TEMPORAL -> LaunchCommand.temporal(program.orElseThrow(), home, ports);
            case KAFKA ->
                LaunchCommand.kafka(
                    ports,
                    needed.contains(LocalService.KAFKA) || missing.size() == 1
                        ? Duration.ZERO
                        : KAFKA_DELAY);
            case WORKER -> LaunchCommand.worker(workerProgram, settings);
          };
      folder.save(service, launcher.start(launch, folder.log(service)));
    }
    return missing;
  }

  private Ports choosePorts(List<LocalService> missing) {
    Optional<Ports> kept = folder.ports();
    Ports wanted = kept.map(Ports::withApi).orElse(Ports.USUAL);
    List<Integer> busy =
        missing.stream().flatMap(service -> wanted.busy(service).stream()).toList();
    if (kept.equals(Optional.of(wanted)) && busy.isEmpty()) {
      return wanted;
    }
    // A new stack takes all the usual ports or none. Kafka binds its own seconds after it is
    // started, so that they look free while another home's stack is still coming up.
    boolean keepTheRest = kept.isPresent() || busy.equals(List.of(wanted.api()));
    Ports ports = busy.isEmpty() ? wanted : keepTheRest ? wanted.without(busy) : Ports.free();
    folder.save(ports);
    if (!busy.isEmpty()) {
      notices.accept(
          "Another program is using port %s, so the local stack has Temporal at %s, its UI at %s, Kafka at %s and the API at %s. Point your own clients there; `sutler dev status` shows them again."
              .formatted(
                  busy.stream().map(String::valueOf).collect(Collectors.joining(", ")),
                  ports.temporalAddress(),
                  ports.uiUrl(),
                  ports.kafkaAddress(),
                  ports.apiAddress().orElseThrow()));
    }
    return ports;
  }

  /** Stops a worker that has the wrong addresses, or an old build and nothing to do. */
  private boolean stopOutdatedWorker(Settings settings, Ports ports, boolean temporalIsDown) {
    Optional<StartedProcess> worker = folder.running(LocalService.WORKER);
    if (worker.isEmpty()
        || worker.get().fingerprint().equals(LaunchCommand.workerFingerprint(settings))) {
      return false;
    }
    boolean sameServers = worker.get().fingerprint().startsWith(LaunchCommand.servers(settings));
    if (sameServers && (temporalIsDown || !ReadinessProbes.isIdle(ports))) {
      notices.accept(
          "The worker runs another build of Sutler. It is replaced by the first command that finds no run open.");
      return false;
    }
    worker.get().process().stop(GRACE);
    return true;
  }
}
