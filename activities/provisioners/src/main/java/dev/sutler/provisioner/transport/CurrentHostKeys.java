package dev.sutler.provisioner.transport;

import java.util.List;

/**
 * A host's keys as they are now, each in {@code authorized_keys} form.
 *
 * @param keys the one that it shows, then the others that it has
 * @param outgoing whether the one that it shows is gone from its disk, so that a restart ends it
 */
public record CurrentHostKeys(List<String> keys, boolean outgoing) {
  public CurrentHostKeys {
    keys = List.copyOf(keys);
  }
}
