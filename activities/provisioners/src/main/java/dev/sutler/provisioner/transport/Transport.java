package dev.sutler.provisioner.transport;

import dev.sutler.base.step.HostConnection;

/** A way to run command lines on hosts: SSH or WinRM. Safe for many threads. */
public interface Transport extends AutoCloseable {

  /**
   * Tries once to have the host's default shell start a command line. The host may end the command
   * when the shell is closed.
   *
   * @param pins the keys that SSH hops must show, unless the connection names them itself
   */
  Shell start(HostConnection connection, PinnedKeys pins, String commandLine)
      throws UnreachableException, InterruptedException;

  @Override
  void close();
}
