package dev.sutler.worker.local;

import dev.sutler.worker.settings.Home;
import dev.sutler.worker.settings.Settings;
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

/** Starts whichever parts are missing, and waits for none. The caller holds the stack's lock. */
final class Starter {
  static final Duration GRACE = Duration.ofSeconds(20);

  /** Kafka's start takes as much CPU as that of the parts which a run waits for. */
  private static final Duration HEAD_START = Duration.ofSeconds(4);

  private final Home home;
  private final StackFolder folder;
  private final Spawner spawner;
  private final TemporalProgram temporalProgram;
  private final List<String> workerProgram;
  private final Consumer<String> notices;

  Starter(
      Home home,
      Map<String, String> environment,
      List<String> workerProgram,
      Consumer<String> notices) {
    this.home = home;
    this.folder = new StackFolder(home);
    this.spawner = new Spawner(environment, home.localStack());
    this.temporalProgram = new TemporalProgram(home, environment, notices);
    this.workerProgram = workerProgram;
    this.notices = notices;
  }

  /** What the worker and the CLI need to reach a stack on these ports. */
  static Settings settings(Home home, Optional<Ports> ports, boolean inMemory) {
    Map<String, String> servers = new HashMap<>();
    ports.ifPresent(
        known -> {
          servers.put(Settings.TEMPORAL_ADDRESS, known.temporalAddress());
          servers.put(Settings.KAFKA_BOOTSTRAP_SERVERS, known.kafkaAddress());
          servers.put(Settings.UI_URL, inMemory ? "" : known.uiUrl());
        });
    return Settings.of(home, servers);
  }

  /** Returns the parts that it started, which are all that were missing, needed now or not. */
  List<Part> startMissing(List<Part> needed) {
    List<Part> missing =
        new ArrayList<>(
            Arrays.stream(Part.values()).filter(part -> folder.running(part).isEmpty()).toList());
    // Before ports are chosen, since an installation takes long enough for them to be taken.
    Optional<Path> program =
        missing.contains(Part.TEMPORAL) ? temporalProgram.obtain() : Optional.empty();
    Ports ports = choosePorts(missing);
    boolean inMemory = missing.contains(Part.TEMPORAL) ? program.isEmpty() : runsInMemory();
    Settings settings = settings(home, Optional.of(ports), inMemory);
    if (retireWorker(settings, ports, missing.contains(Part.TEMPORAL))) {
      missing.add(Part.WORKER);
    }
    if (!missing.isEmpty()) {
      notices.accept(
          missing.stream()
              .map(Part::label)
              .collect(Collectors.joining(", ", "Starting the local stack: ", "...")));
    }
    for (Part part : missing) {
      Launch launch =
          switch (part) {
            case TEMPORAL ->
                program
                    .map(file -> Launch.temporal(file, home, ports))
                    .orElseGet(() -> Launch.temporalInMemory(ports));
            case KAFKA ->
                Launch.kafka(
                    ports,
                    needed.contains(Part.KAFKA) || missing.size() == 1
                        ? Duration.ZERO
                        : HEAD_START);
            case WORKER -> Launch.worker(workerProgram, settings);
          };
      folder.save(part, spawner.start(launch, folder.log(part)));
    }
    return missing;
  }

  boolean runsInMemory() {
    return folder
        .running(Part.TEMPORAL)
        .filter(started -> started.variant().equals(Launch.IN_MEMORY))
        .isPresent();
  }

  private Ports choosePorts(List<Part> missing) {
    Optional<Ports> kept = folder.ports();
    Ports wanted = kept.orElse(Ports.USUAL);
    List<Integer> busy = missing.stream().flatMap(part -> wanted.busy(part).stream()).toList();
    if (kept.isPresent() && busy.isEmpty()) {
      return wanted;
    }
    // A new stack takes all the usual ports or none. Kafka binds its own seconds after it is
    // started, so that they look free while another home's stack is still coming up.
    Ports ports = busy.isEmpty() ? wanted : kept.isPresent() ? wanted.without(busy) : Ports.free();
    folder.save(ports);
    if (!busy.isEmpty()) {
      notices.accept(
          "Another program is using port %s, so the local stack has Temporal at %s, its UI at %s and Kafka at %s. Point your own clients there; `sutler dev status` shows them again."
              .formatted(
                  busy.stream().map(String::valueOf).collect(Collectors.joining(", ")),
                  ports.temporalAddress(),
                  ports.uiUrl(),
                  ports.kafkaAddress()));
    }
    return ports;
  }

  /** Stops a worker that has the wrong addresses, or an old build and nothing to do. */
  private boolean retireWorker(Settings settings, Ports ports, boolean temporalIsDown) {
    Optional<Started> worker = folder.running(Part.WORKER);
    if (worker.isEmpty() || worker.get().variant().equals(Launch.workerVariant(settings))) {
      return false;
    }
    boolean sameServers = worker.get().variant().startsWith(Launch.servers(settings));
    if (sameServers && (temporalIsDown || !Probes.isIdle(ports))) {
      notices.accept(
          "The worker runs another build of Sutler. It is replaced by the first command that finds no run open.");
      return false;
    }
    worker.get().process().stop(GRACE);
    return true;
  }
}
