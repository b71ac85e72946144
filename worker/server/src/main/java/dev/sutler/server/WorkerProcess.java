package dev.sutler.server;

import dev.sutler.runtime.service.direct.ServiceFailures;
import dev.sutler.server.health.HealthServer;
import dev.sutler.server.health.TemporalReadiness;
import dev.sutler.server.logging.ServerLogging;
import dev.sutler.server.settings.Settings;
import dev.sutler.server.settings.SettingsException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A process that is a worker: its log, its health endpoints and its {@link Server}. */
public final class WorkerProcess implements AutoCloseable {
  // Temporal may have been started at the same moment.
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final HealthServer health;
  private final Server server;
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  private WorkerProcess(HealthServer health, Server server) {
    this.health = health;
    this.server = server;
  }

  /** Waits for Temporal and the store, and returns once the worker polls. */
  public static WorkerProcess start(Settings settings, OutputStream log) {
    String address =
        settings
            .temporalAddress()
            .orElseThrow(
                () ->
                    new SettingsException(
                        "A worker needs TEMPORAL_ADDRESS. For servers on this machine, use `sutler dev up`, which starts a worker too."));
    spawnWithoutHelper();
    settings.home().create();
    ServerLogging.sendTo(log, settings.logFormat());
    HealthServer health = HealthServer.start(settings);
    try {
      log().info("waiting for Temporal at {}", address);
      health.expect("temporal");
      TemporalReadiness.await(settings, PATIENCE);
      return new WorkerProcess(
          health, ServiceFailures.translate(() -> Server.start(settings, health)));
    } catch (RuntimeException e) {
      health.close();
      throw e;
    }
  }

  /**
   * By default each process starts as a helper program of Java's, which costs half as much as a
   * short command. Java 25 deprecates the way round it.
   */
  private static void spawnWithoutHelper() {
    if (System.getProperty("os.name").equals("Linux") && Runtime.version().feature() < 25) {
      System.getProperties().putIfAbsent("jdk.lang.Process.launchMechanism", "VFORK");
    }
  }

  /** Reports that it is ready, and returns once {@link #stop} has been called. */
  public void serve() {
    health.setWorking(true);
    log().info("ready");
    stopped.join();
    health.setWorking(false);
    log().info("stopping");
  }

  /** For the commands that run in this process. */
  public ServiceOpener forCommands() {
    return server.forCommands();
  }

  public void stop() {
    stopped.complete(true);
  }

  @Override
  public void close() {
    try (health) {
      server.close();
    }
  }

  private static Logger log() {
    return LoggerFactory.getLogger(WorkerProcess.class);
  }
}
