package dev.sutler.provisioner.transport;

/** One unbroken connection: the machine has not restarted between two shells of the same login. */
public interface HostLogin {

  /** The keys that were shown on the way, which only SSH has. */
  default PinnedKeys pins() {
    return PinnedKeys.NONE;
  }

  /** Starts no more shells under this login. Those that are open go on. Only SSH shares logins. */
  default void retire() {}
}
