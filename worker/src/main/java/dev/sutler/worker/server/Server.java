package dev.sutler.worker.server;

import dev.sutler.activities.journal.HistoryLinks;
import dev.sutler.activities.outbox.Relay;
import dev.sutler.activities.sandbox.Sandboxes;
import dev.sutler.activities.session.Site;
import dev.sutler.activities.source.SecretsFolder;
import dev.sutler.activities.source.Sources;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.temporal.Engine;
import dev.sutler.schemas.Names;
import dev.sutler.worker.settings.Home;
import dev.sutler.worker.settings.Settings;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running worker. */
public final class Server implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  /** All that a step inherits from the worker, whose other variables may be its credentials. */
  private static final List<String> PASSED_ON =
      List.of("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_ALL", "TZ", "TMPDIR");

  private final Deque<Runnable> closers = new ArrayDeque<>();

  private Server() {}

  /** Returns once the worker polls Temporal. Kafka need not be there yet. */
  public static Server start(Settings settings) {
    Server server = new Server();
    try {
      server.startParts(settings);
      return server;
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }

  /** Drains the worker: providers finish their calls, and running steps go on for the next one. */
  @Override
  public synchronized void close() {
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }

  private void startParts(Settings settings) {
    Home home = settings.home().create();
    Store store = Store.openSqlite(home.storeFile(), home.keyFile());
    closers.push(store::close);
    settings
        .kafkaBootstrapServers()
        .ifPresentOrElse(
            servers ->
                closers.push(
                    Relay.start(store, Map.of("bootstrap.servers", servers), "local")::close),
            () ->
                LOG.warn(
                    "{} is not set, so events wait in the store.",
                    Settings.KAFKA_BOOTSTRAP_SERVERS));
    WorkflowServiceStubs service =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder()
                .setTarget(settings.temporalAddress().orElseThrow())
                .build());
    closers.push(service::shutdownNow);
    closers.push(
        Engine.start(service, settings.temporalNamespace(), store, site(settings, home))::close);
  }

  private static Site site(Settings settings, Home home) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.keySet().retainAll(PASSED_ON);
    return new Site(
        Names.TASK_QUEUE,
        new Sources(home.catalog()),
        new SecretsFolder(home.secrets()),
        home.work(),
        home.attempts(),
        new Sandboxes(home.sandboxes()),
        environment,
        new HistoryLinks(settings.uiUrl().orElse(null), settings.temporalNamespace()));
  }
}
