package dev.sutler.provisioner.transport;

import org.jspecify.annotations.Nullable;

/**
 * The keys that the hops of a connection may show, in {@code authorized_keys} form: one a line, and
 * first the one that was shown last.
 *
 * @param provisional whether the host, though not its bastion, may show any other key as well
 */
public record PinnedKeys(@Nullable String host, @Nullable String bastion, boolean provisional) {

  /** Nothing is known; also all that the worker itself and WinRM have. */
  public static final PinnedKeys NONE = new PinnedKeys(null, null);

  public PinnedKeys(@Nullable String host, @Nullable String bastion) {
    this(host, bastion, false);
  }

  /** These pins, with the other's where these have none. */
  public PinnedKeys or(PinnedKeys other) {
    return new PinnedKeys(
        host == null ? other.host : host, bastion == null ? other.bastion : bastion, provisional);
  }

  /** For a host that may come back from a restart with a new key. */
  public PinnedKeys asProvisional() {
    return new PinnedKeys(host, bastion, true);
  }
}
