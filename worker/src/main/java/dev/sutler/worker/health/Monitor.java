package dev.sutler.worker.health;

import com.uber.m3.tally.NoopScope;
import com.uber.m3.tally.Scope;
import dev.sutler.activities.store.Store;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.settings.SettingsException;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code /health/live}, {@code /health/ready} and {@code /metrics} at {@code
 * SUTLER_HTTP_ADDRESS}, and costs nothing where that is not set. Safe for many threads.
 */
public final class Monitor implements AutoCloseable {
  private final Map<String, Probe<Boolean>> parts = new ConcurrentHashMap<>();
  private volatile boolean working;
  private @Nullable Meters meters;
  private @Nullable Endpoints endpoints;

  private Monitor() {}

  /** One that serves nothing. */
  public static Monitor off() {
    return new Monitor();
  }

  /** Starts as alive but not ready. Kafka is among its parts if the settings name one. */
  public static Monitor start(Settings settings) {
    Monitor monitor = new Monitor();
    monitor.watch("process", () -> monitor.working);
    if (settings.kafkaBootstrapServers().isPresent()) {
      monitor.watch("kafka", new KafkaCheck(settings.kafka()));
    }
    settings.httpAddress().ifPresent(monitor::serve);
    return monitor;
  }

  /** Says whether the process itself takes work, which it does not while it starts or stops. */
  public void setWorking(boolean working) {
    this.working = working;
  }

  /** Adds a part that is being waited for, and is down until it is watched. */
  public void expect(String part) {
    watch(part, () -> false);
  }

  /** Adds a part, which is down while the check returns false, throws or hangs. */
  public void watch(String part, Callable<Boolean> check) {
    parts.put(part, new Probe<>(part, check));
  }

  /** Adds the part {@code temporal}. */
  public void watch(WorkflowServiceStubs temporal) {
    watch("temporal", () -> temporal.healthCheck().getStatus() == ServingStatus.SERVING);
  }

  /** Adds the part {@code store}, with its pool, its open runs and its undelivered events. */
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

  @Override
  public void close() {
    if (endpoints != null) {
      endpoints.close();
    }
    if (meters != null) {
      meters.close();
    }
  }

  private void serve(InetSocketAddress address) {
    meters = new Meters();
    try {
      endpoints =
          new Endpoints(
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
    parts.forEach((name, probe) -> answers.put(name, probe.ask()));
    answers.values().removeIf(answer -> answer.join().orElse(false));
    return List.copyOf(answers.keySet());
  }
}
