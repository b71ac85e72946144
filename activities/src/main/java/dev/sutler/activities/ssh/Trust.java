package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.SshConnection;

/** The keys that each hop of a way may show. */
record Trust(HostKeys host, HostKeys bastion) {

  static Trust of(SshConnection connection, Pins pins) throws UnreachableException {
    SshConnection.Hop bastion = connection.bastion();
    return new Trust(
        HostKeys.of("host_key", connection.target().hostKey(), pins.host()),
        bastion == null
            ? HostKeys.ANY
            : HostKeys.of("bastion_host_key", bastion.hostKey(), pins.bastion()));
  }

  /** The trust in the way as far as its bastion. */
  Trust ofBastion() {
    return new Trust(bastion, HostKeys.ANY);
  }
}
