package dev.sutler.server.health;

import dev.sutler.server.settings.Settings;
import dev.sutler.server.settings.SettingsException;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for the Temporal server that the settings name. */
public final class TemporalReadiness {
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);

  private TemporalReadiness() {}

  /** Returns once the namespace answers and is fit for runs. */
  public static void await(Settings settings, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (true) {
      // A new connection each time, since gRPC waits ever longer before it tries an old one again.
      WorkflowServiceStubs service = settings.connectToTemporal();
      try {
        TemporalNamespace namespace = new TemporalNamespace(service, settings.temporalNamespace());
        boolean unused = namespace.exists();
        namespace.prepare();
        return;
      } catch (StatusRuntimeException e) {
        if (System.nanoTime() - deadline >= 0 || Thread.currentThread().isInterrupted()) {
          throw new SettingsException(whyNotServed(settings, e.getStatus().getCode()), e);
        }
      } finally {
        service.shutdownNow();
      }
      LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
    }
  }

  private static String whyNotServed(Settings settings, Code code) {
    String address = settings.temporalAddress().orElseThrow();
    return switch (code) {
      case NOT_FOUND ->
          "The Temporal server at %s has no namespace %s. Create it, or correct TEMPORAL_NAMESPACE."
              .formatted(address, settings.temporalNamespace());
      case PERMISSION_DENIED, UNAUTHENTICATED ->
          "The Temporal server at %s refuses access to the namespace %s (%s). Correct TEMPORAL_NAMESPACE, or the settings for TLS and API keys."
              .formatted(address, settings.temporalNamespace(), code);
      default ->
          "No Temporal server answers at %s (%s). Start it, or correct TEMPORAL_ADDRESS and the settings for TLS and API keys; with no address, commands use the local stack."
              .formatted(address, code);
    };
  }
}
