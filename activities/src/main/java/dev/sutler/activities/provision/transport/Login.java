package dev.sutler.activities.provision.transport;

import org.jspecify.annotations.Nullable;

/** One unbroken connection: the machine has not restarted between two shells of the same login. */
public interface Login {

  /** The key that the host showed, in {@code authorized_keys} form; null on the worker. */
  @Nullable String hostKey();

  /** Starts no more shells under this login. Those that are open go on. */
  void retire();
}
