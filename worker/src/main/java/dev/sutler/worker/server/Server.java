package dev.sutler.worker.server;

import dev.sutler.activities.journal.HistoryLinks;
import dev.sutler.activities.outbox.Relay;
import dev.sutler.activities.sandbox.Sandboxes;
import dev.sutler.activities.session.ProviderSupply;
import dev.sutler.activities.session.Site;
import dev.sutler.activities.source.SecretsFolder;
import dev.sutler.activities.source.SourcePolicy;
import dev.sutler.activities.store.Pruner;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.StoreException;
import dev.sutler.activities.temporal.Engine;
import dev.sutler.client.SutlerClient;
import dev.sutler.schemas.Approval;
import dev.sutler.worker.health.Monitor;
import dev.sutler.worker.intake.Intake;
import dev.sutler.worker.settings.Home;
import dev.sutler.worker.settings.MinimumApproval;
import dev.sutler.worker.settings.Settings;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running worker. */
public final class Server implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private static final Duration STORE_PAUSE = Duration.ofSeconds(2);

  private final Deque<Runnable> closers = new ArrayDeque<>();

  private Server() {}

  /** Returns once the worker polls Temporal. Kafka need not be there yet. */
  public static Server start(Settings settings) {
    return start(settings, Monitor.off());
  }

  /** Like {@link #start(Settings)}, and has the monitor watch its parts. */
  public static Server start(Settings settings, Monitor monitor) {
    Server server = new Server();
    try {
      server.startParts(settings, monitor);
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

  private void startParts(Settings settings, Monitor monitor) {
    Disk disk = Disk.take(settings.home().create());
    closers.push(disk::close);
    WorkflowServiceStubs service = settings.connectToTemporal(monitor.temporalMetrics());
    closers.push(service::shutdownNow);
    monitor.watch(service);
    monitor.expect("store");
    Store store = awaitStore(settings);
    closers.push(store::close);
    monitor.watch(store);
    closers.push(Pruner.start(store, settings.retention(), disk.id())::close);
    if (settings.kafkaBootstrapServers().isPresent()) {
      closers.push(Relay.start(store, settings.kafka(), disk.id())::close);
    } else {
      LOG.warn("{} is not set, so events wait in the store.", Settings.KAFKA_BOOTSTRAP_SERVERS);
    }
    closers.push(
        Engine.start(
                service,
                settings.temporalNamespace(),
                store,
                site(settings, disk),
                settings.workerName())
            ::close);
    if (settings.kafkaBootstrapServers().isPresent()) {
      SutlerClient client = new SutlerClient(service, settings.temporalNamespace());
      closers.push(Intake.start(settings.kafka(), store, client)::close);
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

  private static Site site(Settings settings, Disk disk) {
    Home home = settings.home();
    ProviderSupply providers =
        new ProviderSupply(
            new Sandboxes(home.sandboxes()),
            home.cache(),
            settings.providerEnvironment(),
            settings.installationEnvironment());
    providers.plugins().reapOrphans();
    return new Site(
        new SourcePolicy(settings.catalog(), settings.gitPrefixes(), settings.allowFiles()),
        new SecretsFolder(settings.secrets()),
        home.work(),
        home.attempts(),
        disk.id(),
        providers,
        settings.stepEnvironment(),
        stack -> strictest(settings.minimumApproval(), stack),
        new HistoryLinks(settings.uiUrl().orElse(null), settings.temporalNamespace()));
  }

  private static Approval strictest(List<MinimumApproval> minimums, String stack) {
    return minimums.stream()
        .filter(minimum -> minimum.appliesTo(stack))
        .map(MinimumApproval::approval)
        .max(Comparator.naturalOrder())
        .orElse(Approval.NEVER);
  }
}
