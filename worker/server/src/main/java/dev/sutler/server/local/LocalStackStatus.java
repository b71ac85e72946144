package dev.sutler.server.local;

import dev.sutler.server.settings.Settings;
import java.util.Map;
import java.util.Optional;

/**
 * The local stack at one moment.
 *
 * @param settings where its servers are, or were last; none before its first start
 * @param running the services that are alive
 */
public record LocalStackStatus(Settings settings, Map<LocalService, Alive> running) {
  /** Copies the map. */
  public LocalStackStatus {
    running = Map.copyOf(running);
  }

  /** The service's process, if it is alive. */
  public Optional<Alive> process(LocalService service) {
    return Optional.ofNullable(running.get(service));
  }

  /** A service that is alive, and either ready or still starting. */
  public record Alive(long pid, boolean ready) {}
}
