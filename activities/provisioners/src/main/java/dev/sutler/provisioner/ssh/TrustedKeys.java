package dev.sutler.provisioner.ssh;

import dev.sutler.base.step.SshConnection;
import dev.sutler.provisioner.transport.PinnedKeys;
import dev.sutler.provisioner.transport.UnreachableException;

/** The keys that each hop of a way may show. */
record TrustedKeys(HostKeys host, HostKeys bastion) {

  static TrustedKeys of(SshConnection connection, PinnedKeys pins) throws UnreachableException {
    SshConnection.Hop bastion = connection.bastion();
    return new TrustedKeys(
        HostKeys.of(
            "host_key", connection.target().hostKey(), pins.provisional() ? null : pins.host()),
        bastion == null
            ? HostKeys.ANY
            : HostKeys.of("bastion_host_key", bastion.hostKey(), pins.bastion()));
  }

  /** The trust in the way as far as its bastion. */
  TrustedKeys ofBastion() {
    return new TrustedKeys(bastion, HostKeys.ANY);
  }
}
