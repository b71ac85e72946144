package dev.sutler.activities.provision.transport;

import dev.sutler.activities.step.Connection;
import org.jspecify.annotations.Nullable;

/** A way to hosts. Safe for many threads. */
public interface Transport extends AutoCloseable {

  /**
   * Tries once to start a shell on the host.
   *
   * @param pinnedHostKey the key that the host must show, unless the connection names one itself
   * @param terminal whether the shell gets a terminal; it then reads one line of commands only
   */
  Shell open(Connection connection, @Nullable String pinnedHostKey, boolean terminal)
      throws UnreachableException, InterruptedException;

  @Override
  void close();
}
