package dev.sutler.activities.provision.transport;

import dev.sutler.activities.step.Connection;

/** A way to POSIX shells on hosts. Safe for many threads. */
public interface Transport extends AutoCloseable {

  /**
   * Tries once to start a shell on the host.
   *
   * @param pins the keys that the hops must show, unless the connection names them itself
   * @param terminal whether the shell gets a terminal; it then reads one line of commands only
   */
  Shell open(Connection connection, Pins pins, boolean terminal)
      throws UnreachableException, InterruptedException;

  @Override
  void close();
}
