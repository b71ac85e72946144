package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.ssh.agent.SshAgent;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.sshd.common.channel.exception.SshChannelOpenException;
import org.jspecify.annotations.Nullable;

/** The connections of one account. Callers who arrive together share one login and its result. */
final class ConnectionPool {
  private final SshAccount account;
  private final @Nullable ConnectionPool bastions;
  private final LoginBackoff refusals;
  private final @Nullable AgentForwarding forwarding;
  private final List<PooledConnection> connections = new ArrayList<>();
  private final Map<TrustedKeys, Future<PooledConnection>> connecting = new HashMap<>();
  private final Map<TrustedKeys, PendingGreetings> pending = new HashMap<>();
  private final Set<TrustedKeys> keysSeen = new HashSet<>();
  private boolean closed;

  ConnectionPool(SshAccount account, @Nullable ConnectionPool bastions) {
    this.account = account;
    this.bastions = bastions;
    this.refusals = new LoginBackoff(account.hop().password() != null);
    SshAgent agent = account.agent();
    this.forwarding = account.forwarded() && agent != null ? new AgentForwarding(agent) : null;
  }

  /** Lets the host use the agent, if the account does, until the result is run. */
  Runnable forwardAgent(TrustedKeys trust) {
    return forwarding == null ? () -> {} : forwarding.begin(trust);
  }

  /** Closes the idle connections to the machine that another user's connection leads to. */
  private void logOutFor(SshAccount other, PooledConnection its) throws InterruptedException {
    List<PooledConnection> known;
    synchronized (this) {
      known = List.copyOf(connections);
    }
    for (PooledConnection connection : known) {
      if (account.hasAddressOf(other) || connection.hasHostKeyOf(its)) {
        connection.logOutIfIdle();
      }
    }
  }

  /**
   * Starts a shell. It finds none of {@code otherUsers} logged in for nothing, as that would keep
   * it from removing or renaming them.
   */
  Shell open(
      TrustedKeys trust,
      Duration timeout,
      String commandLine,
      boolean terminal,
      List<ConnectionPool> otherUsers)
      throws UnreachableException, InterruptedException {
    while (true) {
      PooledConnection connection = reserve(trust, timeout);
      try {
        for (ConnectionPool other : otherUsers) {
          other.logOutFor(account, connection);
        }
        return SshShell.start(connection, commandLine, terminal);
      } catch (InterruptedException e) {
        connection.release();
        throw e;
      } catch (IOException | IllegalStateException e) {
        boolean interrupted = Thread.interrupted();
        boolean refused = e.getCause() instanceof SshChannelOpenException;
        if (refused) {
          connection.refused();
        } else if (!interrupted) {
          connection.retire();
        }
        connection.release();
        if (interrupted) {
          throw new InterruptedException();
        }
        if (!connection.proven() && !connection.usable()) {
          throw UnreachableException.notYet(
              refused ? "the host refused to start a session" : "the connection broke after login",
              "Check that this user may run commands over SSH.");
        }
      }
    }
  }

  /** A connection with room taken on it, made if there is none. */
  PooledConnection reserve(TrustedKeys trust, Duration timeout)
      throws UnreachableException, InterruptedException {
    while (true) {
      Future<PooledConnection> login;
      synchronized (this) {
        if (closed) {
          throw UnreachableException.closed();
        }
        for (PooledConnection connection : connections) {
          if (connection.reserve(trust)) {
            return connection;
          }
        }
        dropUnusable();
        login =
            connecting.computeIfAbsent(
                trust, keys -> BackgroundThreads.call(() -> connect(keys, timeout)));
      }
      PooledConnection made = await(login);
      if (!made.usable() && !made.proven()) {
        throw UnreachableException.notYet(
            "the host ended the connection after login",
            "Check that this user may run commands over SSH.");
      }
    }
  }

  /** The last connection made that is trusted and still open, with room taken on it. */
  synchronized Optional<PooledConnection> reserveNewest(TrustedKeys trust) {
    for (int index = connections.size() - 1; index >= 0; index--) {
      if (connections.get(index).reserveEvenIfRetired(trust)) {
        return Optional.of(connections.get(index));
      }
    }
    return Optional.empty();
  }

  /** The key that the host shows to a new connection, over which nobody logs in. */
  Optional<PublicKey> keyShown(TrustedKeys trust, Duration timeout) throws InterruptedException {
    try {
      return new SshConnector(account, trust, timeout, bastions, false).keyShown();
    } catch (UnreachableException e) {
      return Optional.empty();
    }
  }

  /** A new machine may answer with its image's key until it has installed the configured one. */
  private synchronized boolean awaitsKey(TrustedKeys trust) {
    return !account.isBastion() && trust.host().argument() != null && !keysSeen.contains(trust);
  }

  private void dropUnusable() {
    List<PooledConnection> unusable =
        connections.stream().filter(connection -> !connection.usable()).toList();
    unusable.forEach(PooledConnection::supersede);
    connections.removeAll(unusable);
  }

  private synchronized PendingGreetings pending(TrustedKeys trust) {
    return pending.computeIfAbsent(trust, unused -> new PendingGreetings());
  }

  private PooledConnection connect(TrustedKeys trust, Duration timeout)
      throws UnreachableException, InterruptedException {
    try {
      refusals.checkPause();
      PooledConnection connection =
          new SshConnector(account, trust, timeout, bastions, awaitsKey(trust))
              .connectAndLogIn(pending(trust));
      refusals.clear();
      if (forwarding != null) {
        connection.forward(forwarding);
      }
      synchronized (this) {
        connections.add(connection);
        keysSeen.add(trust);
        if (closed) {
          connection.supersede();
        }
        connection.closeWhenIdle();
      }
      return connection;
    } catch (UnreachableException e) {
      throw e.isRefusal() ? refusals.note(e, timeout) : e;
    } finally {
      synchronized (this) {
        connecting.remove(trust);
      }
    }
  }

  private static PooledConnection await(Future<PooledConnection> login)
      throws UnreachableException, InterruptedException {
    try {
      return login.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnreachableException unreachable) {
        throw unreachable;
      }
      throw new IllegalStateException("The SSH client failed", e);
    }
  }

  synchronized void close() {
    closed = true;
    connections.forEach(PooledConnection::close);
    connections.clear();
    pending.values().forEach(PendingGreetings::close);
  }
}
