package dev.sutler.server;

import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.relay.OutboxRelay;
import dev.sutler.runtime.service.ServiceProvider;
import dev.sutler.runtime.service.direct.DirectServiceProvider;
import dev.sutler.runtime.session.ComputingRuns;
import dev.sutler.runtime.session.ProviderSupply;
import dev.sutler.runtime.session.WorkerEnvironment;
import dev.sutler.runtime.source.SecretsFolder;
import dev.sutler.runtime.source.SourcePolicy;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.temporal.TemporalWorker;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.runtime.upkeep.Pruner;
import dev.sutler.server.api.ApiServer;
import dev.sutler.server.api.http.ApiLimits;
import dev.sutler.server.health.HealthServer;
import dev.sutler.server.intake.CommandIntake;
import dev.sutler.server.settings.ApprovalRules;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import dev.sutler.store.sql.StoreException;
import dev.sutler.terraform.sandbox.Sandboxes;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running worker. */
public final class Server implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private static final Duration STORE_PAUSE = Duration.ofSeconds(2);

  private final Deque<Runnable> closers = new ArrayDeque<>();
  private ServiceOpener forCommands = ConfiguredServices::open;

  private Server() {}

  /**
   * Returns once the worker polls Temporal, with its health checks added. Kafka need not be there
   * yet.
   */
  public static Server start(Settings settings, HealthServer health) {
    Server server = new Server();
    try {
      server.startComponents(settings, health);
      return server;
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }

  /** For the commands that run in this process. */
  ServiceOpener forCommands() {
    return forCommands;
  }

  /** Drains the worker: providers finish their calls, and running steps go on for the next one. */
  @Override
  public synchronized void close() {
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }

  private void startComponents(Settings settings, HealthServer health) {
    HomeLock homeLock = HomeLock.take(settings.home().create());
    closers.push(homeLock::close);
    // Jetty's classes load while the store opens.
    CompletableFuture<Optional<ApiServer>> listening =
        CompletableFuture.supplyAsync(
            () -> settings.api().map(given -> ApiServer.listen(given, ApiLimits.DEFAULT)),
            task -> new Thread(task, "api-start").start());
    closers.push(
        () ->
            listening
                .exceptionally(failure -> Optional.empty())
                .join()
                .ifPresent(ApiServer::close));
    WorkflowServiceStubs service = settings.connectToTemporal(health.temporalMetrics());
    closers.push(service::shutdownNow);
    health.watch(service);
    health.expect("store");
    Store store = awaitStore(settings);
    closers.push(store::close);
    health.watch(store);
    closers.push(Pruner.start(store, settings.retention(), homeLock.id())::close);
    if (settings.kafkaBootstrapServers().isPresent()) {
      closers.push(OutboxRelay.start(store, settings.kafka(), homeLock.id())::close);
    } else {
      LOG.warn("{} is not set, so events wait in the store.", Settings.KAFKA_BOOTSTRAP_SERVERS);
    }
    WorkerEnvironment worker = workerEnvironment(settings, homeLock);
    Optional<ApiServer> api = await(listening);
    worker.computing().reportLastDeath(store);
    TemporalWorker temporal =
        TemporalWorker.start(
            service, settings.temporalNamespace(), store, worker, settings.workerName());
    closers.push(temporal::close);
    SutlerClient client = new SutlerClient(service, settings.temporalNamespace());
    forCommands = ConfiguredServices.lending(settings, store, client);
    ServiceProvider services =
        new DirectServiceProvider(
            store, client, settings.catalog(), worker.links(), temporal::deliverReports);
    if (settings.kafkaBootstrapServers().isPresent()) {
      closers.push(CommandIntake.start(settings.kafka(), services.forUnverified().runs())::close);
    }
    if (api.isPresent()) {
      // It is the first to stop, so that no caller waits while the worker drains.
      closers.push(api.get()::close);
      api.get()
          .serve(
              services,
              worker.links(),
              () -> new WorkerSchemas(worker.providers(), settings.home().work()),
              health.metrics());
      health.watch("api", api.get()::isServing);
    }
  }

  private static <T> T await(CompletableFuture<T> started) {
    try {
      return started.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static Store awaitStore(Settings settings) {
    while (true) {
      try {
        return Stores.open(settings);
      } catch (StoreException.Unavailable e) {
        LOG.warn("{} Waiting for it.", e.getMessage());
        LockSupport.parkNanos(STORE_PAUSE.toNanos());
      }
    }
  }

  private static WorkerEnvironment workerEnvironment(Settings settings, HomeLock homeLock) {
    Home home = settings.home();
    ProviderSupply providers =
        new ProviderSupply(
            new Sandboxes(home.sandboxes()),
            home.cache(),
            settings.providerEnvironment(),
            settings.installationEnvironment());
    providers.plugins().reapOrphans();
    var rules = new ApprovalRules(settings.minimumApproval(), settings.separateApprover());
    return new WorkerEnvironment(
        new SourcePolicy(settings.catalog(), settings.gitPrefixes(), settings.allowFiles()),
        new SecretsFolder(settings.secrets()),
        home.work(),
        home.attempts(),
        homeLock.id(),
        providers,
        settings.stepEnvironment(),
        rules::minimum,
        rules::needsSeparateApprover,
        new HistoryLinks(settings.uiUrl().orElse(null), settings.temporalNamespace()),
        new ComputingRuns(home.root()),
        settings.ttlRules(),
        settings.readerRules(),
        settings.signalUrl().orElse(null));
  }
}
