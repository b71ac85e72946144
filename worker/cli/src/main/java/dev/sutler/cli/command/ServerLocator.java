package dev.sutler.cli.command;

import dev.sutler.runtime.session.DiskSpace;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.server.health.TemporalReadiness;
import dev.sutler.server.local.LocalService;
import dev.sutler.server.local.LocalStackStatus;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.RemoteSettings;
import dev.sutler.server.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds the servers for a command: those that are configured, or else the local stack's. */
public final class ServerLocator {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private ServerLocator() {}

  /** Whether the servers are others than the local stack's. */
  public static boolean areShared(CommandContext context) {
    return context.isRemote() || context.settings().temporalAddress().isPresent();
  }

  /** The setting that names the shared servers, for messages. */
  public static String sharedBy(CommandContext context) {
    return context.isRemote() ? RemoteSettings.URL : Settings.TEMPORAL_ADDRESS;
  }

  /** Links to the Temporal UI of these servers, or of the worker that SUTLER_URL names. */
  public static HistoryLinks links(CommandContext context, Settings servers) {
    return context.isRemote()
        ? context.services().runViews().links()
        : new HistoryLinks(servers.uiUrl().orElse(null), servers.temporalNamespace());
  }

  /** Whether a run would first have to start a part of the local stack. */
  public static boolean wouldStart(CommandContext context) {
    return stoppedPart(context).isPresent();
  }

  /** A part of the local stack that runs need, and that is not running. */
  public static Optional<LocalService> stoppedPart(CommandContext context) {
    if (areShared(context)) {
      return Optional.empty();
    }
    LocalStackStatus status = context.localStack().status();
    return List.of(LocalService.TEMPORAL, LocalService.WORKER).stream()
        .filter(part -> status.process(part).isEmpty())
        .findFirst();
  }

  /**
   * Says so if the local stack's disk is full, on which it can neither start nor store anything.
   */
  public static Optional<String> fullDisk(CommandContext context) {
    return areShared(context) ? Optional.empty() : fullDisk(context.settings().home());
  }

  static Optional<String> fullDisk(Home home) {
    return Optional.of(home.root())
        .filter(DiskSpace::isFull)
        .map(root -> "The disk that holds " + root + " is full.");
  }

  /** Settings with a Temporal server that has just answered. */
  static Settings forRuns(CommandContext context) {
    Settings settings = context.settings();
    if (settings.temporalAddress().isPresent()) {
      TemporalReadiness.await(settings, PATIENCE);
      return settings;
    }
    refuseHalfConfigured(settings);
    return context.localStack().upForRuns().settings();
  }

  /** Settings for a command that starts nothing, and only links to what may be running. */
  public static Settings asTheyAre(CommandContext context) {
    Settings settings = context.settings();
    return areShared(context) ? settings : context.localStack().status().settings();
  }

  /** Whether the command uses the local stack, and would start no part of it. */
  public static boolean areAllLocalAndUp(CommandContext context) {
    return !areShared(context)
        && context.localStack().status().running().size() == LocalService.values().length;
  }

  /** Settings with the addresses of the Kafka brokers. */
  public static Settings forEvents(CommandContext context) {
    Settings settings = context.settings();
    boolean local = !areShared(context) && settings.kafkaBootstrapServers().isEmpty();
    if (local) {
      return context.localStack().up().settings();
    }
    if (settings.kafkaBootstrapServers().isEmpty()) {
      throw new CommandException(
          sharedBy(context)
              + " names a shared server. Set SUTLER_KAFKA_BOOTSTRAP_SERVERS to the Kafka that goes with it.");
    }
    return settings;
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
