package dev.sutler.activities.provision.transport;

/** One unbroken connection: the machine has not restarted between two shells of the same login. */
public interface Login {

  /** The keys that were shown on the way. */
  Pins pins();

  /** Starts no more shells under this login. Those that are open go on. */
  void retire();
}
