package dev.sutler.activities.provision.transport;

import org.jspecify.annotations.Nullable;

/** The keys that the hops of a connection have shown, in {@code authorized_keys} form. */
public record Pins(@Nullable String host, @Nullable String bastion) {

  /** Nothing is known; also all that the worker itself and WinRM have. */
  public static final Pins NONE = new Pins(null, null);

  /** These pins, with the other's where these have none. */
  public Pins or(Pins other) {
    return new Pins(host == null ? other.host : host, bastion == null ? other.bastion : bastion);
  }

  /** For a host that may come back from a restart with a new key. */
  public Pins withoutHost() {
    return new Pins(null, bastion);
  }
}
