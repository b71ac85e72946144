package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.Transport;
import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.SshConnection;
import java.util.HashMap;
import java.util.Map;

/**
 * The SSH connections of one run: one per host, user and credentials, and more only where the
 * server limits the sessions of each.
 */
public final class SshTransport implements Transport {
  private final Map<Account, LinkPool> pools = new HashMap<>();
  private boolean closed;

  @Override
  public Shell open(Connection connection, Pins pins, boolean terminal)
      throws UnreachableException, InterruptedException {
    HostKeys trusted = HostKeys.of(((SshConnection) connection).target().hostKey(), pins.host());
    return pool(Account.of(((SshConnection) connection).target()))
        .open(trusted, connection.timeout(), terminal);
  }

  private synchronized LinkPool pool(Account account) throws UnreachableException {
    if (closed) {
      throw LinkPool.closedException();
    }
    return pools.computeIfAbsent(account, LinkPool::new);
  }

  @Override
  public synchronized void close() {
    closed = true;
    pools.values().forEach(LinkPool::close);
    pools.clear();
  }
}
