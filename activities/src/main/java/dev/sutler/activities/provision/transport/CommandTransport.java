package dev.sutler.activities.provision.transport;

import dev.sutler.activities.step.Connection;

/** A way to run command lines on Windows hosts. Safe for many threads. */
public interface CommandTransport extends AutoCloseable {

  /**
   * Tries once to have the host's default shell start a command line. The host may end the command
   * when the shell is closed.
   *
   * @param pins the keys that SSH hops must show, unless the connection names them itself
   */
  Shell start(Connection connection, Pins pins, String commandLine)
      throws UnreachableException, InterruptedException;

  @Override
  void close();
}
