package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.CommandTransport;
import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.Transport;
import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.SshConnection;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The SSH connections of one run: one per host, user and credentials, and more only where the
 * server limits the sessions of each. Hosts behind one bastion share one connection to it.
 */
public final class SshTransport implements Transport, CommandTransport {
  // Both lines mean the same to every login shell, csh and fish included.
  private static final String PLAIN = "exec /bin/sh";
  private static final String ON_TERMINAL = "exec /bin/sh -c 'read -r line; eval \"$line\"'";

  private final @Nullable String agentSocket;
  private final Function<String, Path> paths;
  private final Map<Account, LinkPool> pools = new LinkedHashMap<>();
  private boolean closed;

  /**
   * Connects to nothing yet.
   *
   * @param agentSocket the run's {@code SSH_AUTH_SOCK}
   * @param paths finds the file that a path in the run means
   */
  public SshTransport(@Nullable String agentSocket, Function<String, Path> paths) {
    this.agentSocket = agentSocket;
    this.paths = paths;
  }

  @Override
  public Shell open(Connection connection, Pins pins, boolean terminal)
      throws UnreachableException, InterruptedException {
    return run((SshConnection) connection, pins, terminal ? ON_TERMINAL : PLAIN, terminal);
  }

  @Override
  public Shell start(Connection connection, Pins pins, String commandLine)
      throws UnreachableException, InterruptedException {
    return run((SshConnection) connection, pins, commandLine, false);
  }

  private Shell run(SshConnection connection, Pins pins, String commandLine, boolean terminal)
      throws UnreachableException, InterruptedException {
    Account account = Account.of(connection, agent(connection.agent()));
    return pool(account)
        .open(Trust.of(connection, pins), connection.timeout(), commandLine, terminal);
  }

  private @Nullable Agent agent(SshConnection.@Nullable Agent use) {
    if (use == null) {
      return null;
    }
    return new Agent(
        path(agentSocket),
        use.required() || use.identity() != null,
        use.identity(),
        path(use.identity()));
  }

  private @Nullable Path path(@Nullable String text) {
    return text == null || text.isEmpty() || text.contains("\0") ? null : paths.apply(text);
  }

  private synchronized LinkPool pool(Account account) throws UnreachableException {
    if (closed) {
      throw LinkPool.closedException();
    }
    LinkPool bastions = account.bastion() == null ? null : pool(account.bastion());
    return pools.computeIfAbsent(account, unused -> new LinkPool(account, bastions));
  }

  @Override
  public synchronized void close() {
    closed = true;
    pools.values().forEach(LinkPool::close);
    pools.clear();
  }
}
