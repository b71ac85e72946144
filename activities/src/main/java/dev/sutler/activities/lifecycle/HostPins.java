package dev.sutler.activities.lifecycle;

import dev.sutler.activities.provision.Visit;
import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.state.Provisioning;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.SshConnection;
import org.jspecify.annotations.Nullable;

/** Keeps with an instance the keys of the hops that its configuration names no key for. */
final class HostPins {

  private HostPins() {}

  static Pins recall(Provisioning provisioning, @Nullable Connection connection) {
    return connection instanceof SshConnection ssh
        ? new Pins(recall(provisioning, ssh.target()), recall(provisioning, ssh.bastion()))
        : Pins.NONE;
  }

  private static @Nullable String recall(
      Provisioning provisioning, SshConnection.@Nullable Hop hop) {
    return hop == null || hop.hostKey() != null ? null : provisioning.hostKeys().get(name(hop));
  }

  static Provisioning remember(Provisioning provisioning, Visit visit) {
    if (!(visit.connection() instanceof SshConnection ssh)) {
      return provisioning;
    }
    return remember(
        remember(provisioning, ssh.bastion(), visit.pins().bastion()),
        ssh.target(),
        visit.pins().host());
  }

  private static Provisioning remember(
      Provisioning provisioning, SshConnection.@Nullable Hop hop, @Nullable String key) {
    return hop == null
        ? provisioning
        : provisioning.withHostKey(name(hop), hop.hostKey() == null ? key : null);
  }

  private static String name(SshConnection.Hop hop) {
    return hop.host() + ":" + hop.port();
  }
}
