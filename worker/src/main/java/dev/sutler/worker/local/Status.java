package dev.sutler.worker.local;

import dev.sutler.worker.settings.Settings;
import java.util.Map;
import java.util.Optional;

/**
 * The local stack at one moment.
 *
 * @param settings where its servers are, or were last; none before its first start
 * @param running the parts that are alive
 * @param inMemory whether the SDK's test server stands in for Temporal
 */
public record Status(Settings settings, Map<Part, Alive> running, boolean inMemory) {
  /** Copies the map. */
  public Status {
    running = Map.copyOf(running);
  }

  /** The part's process, if it is alive. */
  public Optional<Alive> process(Part part) {
    return Optional.ofNullable(running.get(part));
  }

  /** A part that is alive, and either ready or still starting. */
  public record Alive(long pid, boolean ready) {}
}
