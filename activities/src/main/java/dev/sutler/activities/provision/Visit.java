package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.step.Connection;
import org.jspecify.annotations.Nullable;

/**
 * One instance's stay, during one run, on one host or on the worker. It is a folder there, in which
 * attempts claim their ids. Only {@link Provisioners#reach} makes that folder, so a worker that
 * wakes from a long pause cannot start an attempt of a visit that has been left.
 *
 * @param id letters, digits and dashes
 * @param connection null for the worker itself
 * @param pins the keys that the host and its bastion showed before, which they must show again
 */
public record Visit(String id, @Nullable Connection connection, Pins pins) {

  /** This visit, held also to the keys that were shown where it was held to none. */
  public Visit heldTo(Pins shown) {
    return new Visit(id, connection, pins.or(shown));
  }

  /** This visit for a host that restarts, as it may come back with a new key. */
  public Visit acrossRestart() {
    return new Visit(id, connection, pins.withoutHost());
  }
}
