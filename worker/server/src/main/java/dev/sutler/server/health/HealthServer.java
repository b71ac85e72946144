package dev.sutler.server.health;

import com.uber.m3.tally.NoopScope;
import com.uber.m3.tally.Scope;
import dev.sutler.runtime.table.Store;
import dev.sutler.server.settings.Settings;
import dev.sutler.server.settings.SettingsException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code /health/live}, {@code /health/ready} and {@code /metrics} at {@code
 * SUTLER_HTTP_ADDRESS}, and costs nothing where that is not set. Safe for many threads.
 */
public final class HealthServer implements AutoCloseable {
  private final Map<String, HealthProbe<Boolean>> components = new ConcurrentHashMap<>();
  private final String temporalNamespace;
  private volatile boolean working;
  private @Nullable Meters meters;
  private @Nullable HealthEndpoints endpoints;

  private HealthServer(String temporalNamespace) {
    this.temporalNamespace = temporalNamespace;
  }

  /** Starts as alive but not ready. Kafka is among its components if the settings name one. */
  public static HealthServer start(Settings settings) {
    HealthServer health = new HealthServer(settings.temporalNamespace());
    health.watch("process", () -> health.working);
    if (settings.kafkaBootstrapServers().isPresent()) {
      health.watch("kafka", () -> hasBrokers(settings.kafka()));
    }
    settings.httpAddress().ifPresent(health::serve);
    return health;
  }

  /** Says whether the process itself takes work, which it does not while it starts or stops. */
  public void setWorking(boolean working) {
    this.working = working;
  }

  /** Adds a component that is being waited for, and is down until it is watched. */
  public void expect(String component) {
    watch(component, () -> false);
  }

  /** Adds a component, which is down while the check returns false, throws or hangs. */
  public void watch(String component, Callable<Boolean> check) {
    components.put(component, new HealthProbe<>(component, check));
  }

  /** Adds the component {@code temporal}. */
  public void watch(WorkflowServiceStubs temporal) {
    watch("temporal", new TemporalNamespace(temporal, temporalNamespace)::exists);
  }

  /** Adds the component {@code store}, with its pool, its open runs and its undelivered events. */
  public void watch(Store store) {
    watch("store", () -> store.read(tables -> true));
    if (meters != null) {
      meters.measure(store);
    }
  }

  /** Where Temporal's SDK is to report its metrics. */
  public Scope temporalMetrics() {
    return meters == null ? new NoopScope() : meters.temporal();
  }

  /** Where the process's own parts are to report theirs. */
  public MeterRegistry metrics() {
    return meters == null ? new CompositeMeterRegistry() : meters.registry();
  }

  @Override
  public void close() {
    if (endpoints != null) {
      endpoints.close();
    }
    if (meters != null) {
      meters.close();
    }
  }

  /** Asking for the brokers needs valid credentials, but no permission. */
  private static boolean hasBrokers(Map<String, String> kafka) throws Exception {
    // A new client each time: none can be made while the broker's name has no address.
    Admin admin = Admin.create(new HashMap<>(kafka));
    try {
      return !admin
          .describeCluster()
          .nodes()
          .get(HealthProbe.TIMEOUT_SECONDS, TimeUnit.SECONDS)
          .isEmpty();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private void serve(InetSocketAddress address) {
    meters = new Meters();
    try {
      endpoints =
          new HealthEndpoints(
              new InetSocketAddress(address.getHostString(), address.getPort()),
              this::down,
              meters::scrape);
    } catch (IOException e) {
      close();
      throw new SettingsException(
          "%s cannot be listened on (%s). Give each process a free port of this machine."
              .formatted(Settings.HTTP_ADDRESS, e.getMessage()),
          e);
    }
  }

  private List<String> down() {
    Map<String, CompletableFuture<Optional<Boolean>>> answers = new TreeMap<>();
    components.forEach((name, probe) -> answers.put(name, probe.run()));
    answers.values().removeIf(answer -> answer.join().orElse(false));
    return List.copyOf(answers.keySet());
  }
}
