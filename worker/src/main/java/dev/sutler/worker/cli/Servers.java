package dev.sutler.worker.cli;

import dev.sutler.activities.session.DiskSpace;
import dev.sutler.worker.local.Part;
import dev.sutler.worker.local.Status;
import dev.sutler.worker.settings.Home;
import dev.sutler.worker.settings.Settings;
import io.grpc.StatusRuntimeException;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds the servers for a command: those that are configured, or else the local stack's. */
final class Servers {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private Servers() {}

  /** Whether the servers are others than the local stack's. */
  static boolean areShared(Context context) {
    return context.settings().temporalAddress().isPresent();
  }

  /** Whether a run would first have to start a part of the local stack. */
  static boolean wouldStart(Context context) {
    return stoppedPart(context).isPresent();
  }

  /** A part of the local stack that runs need, and that is not running. */
  static Optional<Part> stoppedPart(Context context) {
    if (context.settings().temporalAddress().isPresent()) {
      return Optional.empty();
    }
    Status status = context.localStack().status();
    return List.of(Part.TEMPORAL, Part.WORKER).stream()
        .filter(part -> status.process(part).isEmpty())
        .findFirst();
  }

  /**
   * Says so if the local stack's disk is full, on which it can neither start nor store anything.
   */
  static Optional<String> fullDisk(Context context) {
    return areShared(context) ? Optional.empty() : fullDisk(context.settings().home());
  }

  static Optional<String> fullDisk(Home home) {
    return Optional.of(home.root())
        .filter(DiskSpace::isFull)
        .map(root -> "The disk that holds " + root + " is full.");
  }

  /** Settings with a Temporal server that has just answered. */
  static Settings forRuns(Context context) {
    Settings settings = context.settings();
    if (settings.temporalAddress().isPresent()) {
      awaitTemporal(settings, PATIENCE);
      return settings;
    }
    refuseHalfConfigured(settings);
    return context.localStack().upForRuns().settings();
  }

  /** Settings for a command that starts nothing, and only links to what may be running. */
  static Settings asTheyAre(Context context) {
    Settings settings = context.settings();
    return settings.temporalAddress().isPresent()
        ? settings
        : context.localStack().status().settings();
  }

  /** Whether the command uses the local stack, and would start no part of it. */
  static boolean areAllLocalAndUp(Context context) {
    return context.settings().temporalAddress().isEmpty()
        && context.localStack().status().running().size() == Part.values().length;
  }

  /** Settings with the addresses of the Kafka brokers. */
  static Settings forEvents(Context context) {
    Settings settings = context.settings();
    boolean local =
        settings.temporalAddress().isEmpty() && settings.kafkaBootstrapServers().isEmpty();
    if (local) {
      return context.localStack().up().settings();
    }
    if (settings.kafkaBootstrapServers().isEmpty()) {
      throw new CommandException(
          "TEMPORAL_ADDRESS names a shared server. Set SUTLER_KAFKA_BOOTSTRAP_SERVERS to the Kafka that goes with it.");
    }
    return settings;
  }

  static void awaitTemporal(Settings settings, Duration limit) {
    WorkflowServiceStubs service = settings.connectToTemporal();
    try {
      service.connect(limit);
    } catch (StatusRuntimeException e) {
      throw new CommandException(
          "No Temporal server answers at %s (%s). Start it, or correct TEMPORAL_ADDRESS and the settings for TLS and API keys; with no address, commands use the local stack."
              .formatted(settings.temporalAddress().orElseThrow(), e.getStatus().getCode()),
          e);
    } finally {
      service.shutdownNow();
    }
  }

  private static void refuseHalfConfigured(Settings settings) {
    Optional<String> unseen = settings.workerSettingInEnvironment();
    if (unseen.isPresent()) {
      throw new CommandException(
          "%s is in the environment, which the local stack's worker does not see. Put it in %s, or set TEMPORAL_ADDRESS."
              .formatted(unseen.get(), settings.home().root().resolve("settings.env")));
    }
    Optional<String> stray =
        settings
            .kafkaBootstrapServers()
            .map(set -> Settings.KAFKA_BOOTSTRAP_SERVERS)
            .or(() -> settings.uiUrl().map(set -> Settings.UI_URL))
            .or(
                () ->
                    Optional.of(Settings.TEMPORAL_NAMESPACE)
                        .filter(name -> !settings.temporalNamespace().equals("default")));
    if (stray.isPresent()) {
      throw new CommandException(
          "%s is set, but TEMPORAL_ADDRESS is not, and the local stack would ignore it. Set both or neither."
              .formatted(stray.get()));
    }
  }
}
