package dev.sutler.provisioner.ssh;

import dev.sutler.base.step.SshConnection;
import dev.sutler.provisioner.ssh.PendingGreetings.Pending;
import dev.sutler.provisioner.ssh.tunnel.ProxyTunnel;
import dev.sutler.provisioner.transport.TcpConnector;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.client.future.AuthFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.jspecify.annotations.Nullable;

/** Makes one connection and logs in, or says how far it got. */
final class SshConnector {
  /** For one try. The connection is kept, and the next try waits for it too. */
  private static final Duration LONGEST_GREETING = Duration.ofSeconds(10);

  private static final Duration LONGEST_KEY_LOOKUP = Duration.ofSeconds(15);
  private static final Duration KEY_PAUSE = Duration.ofSeconds(4);
  private static final Duration LONGEST_LOGIN = Duration.ofSeconds(60);

  private static final String CHECK_SERVER =
      "Check that the machine has booted, that an SSH server listens on this port, and that it lets this worker in.";

  private final SshAccount account;
  private final TrustedKeys trust;
  private final Duration timeout;
  private final @Nullable ConnectionPool bastions;
  private final boolean awaitsKey;
  private @Nullable PooledConnection bastion;

  /**
   * For one try.
   *
   * @param bastions the connections to the account's bastion, if it has one
   * @param awaitsKey whether the host may not have been given its key yet
   */
  SshConnector(
      SshAccount account,
      TrustedKeys trust,
      Duration timeout,
      @Nullable ConnectionPool bastions,
      boolean awaitsKey) {
    this.awaitsKey = awaitsKey;
    this.account = account;
    this.trust = trust;
    this.timeout = timeout;
    this.bastions = bastions;
  }

  /**
   * The host's key is checked before any credential is sent.
   *
   * @param greetings the connections that earlier tries left waiting, and that this one may add to
   */
  PooledConnection connectAndLogIn(PendingGreetings greetings)
      throws UnreachableException, InterruptedException {
    SshCredentials credentials = SshCredentials.of(account);
    Pending first =
        greeted(
            greetings,
            new SshHandshake(credentials, trust.host(), !trust.host().authorities().isEmpty()));
    try {
      return logIn(first);
    } catch (UnreachableException e) {
      if (!first.handshake().failedOverCertificate()) {
        throw e;
      }
      Pending plain = greeted(greetings, new SshHandshake(credentials, trust.host(), false));
      try {
        return logIn(plain);
      } catch (UnreachableException again) {
        throw plain.handshake().passed() ? again : e;
      }
    }
  }

  /** Goes only as far as the host's key, whichever that is. */
  Optional<PublicKey> keyShown() throws UnreachableException, InterruptedException {
    SshHandshake handshake = new SshHandshake(SshCredentials.of(account), HostKeys.ANY, false);
    ClientSession session = connect(handshake);
    try {
      return handshake.awaitKey(within(LONGEST_KEY_LOOKUP));
    } finally {
      session.close(true);
    }
  }

  private Pending greeted(PendingGreetings greetings, SshHandshake handshake)
      throws UnreachableException, InterruptedException {
    Optional<Pending> greeted = greetings.take();
    if (greeted.isEmpty()) {
      ClientSession session = connect(handshake);
      greetings.add(new Pending(session, handshake, bastion), timeout.plus(LONGEST_GREETING));
      greeted = greetings.await(within(LONGEST_GREETING));
    }
    return greeted.orElseThrow(
        () -> UnreachableException.notYet("no SSH greeting yet", CHECK_SERVER));
  }

  private PooledConnection logIn(Pending pending) throws UnreachableException {
    ClientSession session = pending.session();
    SshHandshake handshake = pending.handshake();
    Throwable failure;
    try {
      handshake.credentials().offerTo(session);
      AuthFuture login = session.auth();
      if (login.await(within(LONGEST_LOGIN)) && login.isSuccess()) {
        SharedSshClient.closeWhenSilent(session, SharedSshClient.SILENCE);
        return new PooledConnection(session, handshake.key(), pending.bastion());
      }
      failure = login.getException();
    } catch (IOException | IllegalStateException e) {
      failure = e;
    }
    session.close(true);
    throw handshake.rejection(failure).map(this::orNotYet).orElse(unfinished(handshake, failure));
  }

  private UnreachableException orNotYet(UnreachableException rejection) {
    return awaitsKey
        ? UnreachableException.notYet(
            rejection.reason(),
            "If the machine gets its key while it boots, give it a longer timeout.",
            KEY_PAUSE)
        : rejection;
  }

  private ClientSession connect(SshHandshake handshake)
      throws UnreachableException, InterruptedException {
    SshConnection.Hop hop = account.hop();
    if (bastions != null) {
      try {
        bastion = bastions.reserve(trust.ofBastion(), timeout);
      } catch (UnreachableException e) {
        throw e.at("the bastion");
      }
      return TunnelledSession.connect(
          BastionTunnel.open(bastion, hop.host(), hop.port()), hop.user(), handshake);
    }
    if (account.proxy() != null) {
      return TunnelledSession.connect(
          ProxyTunnel.open(account.proxy(), hop.host(), hop.port()), hop.user(), handshake);
    }
    return TcpConnector.reach(
        hop.host(), hop.port(), address -> SharedSshClient.connect(hop.user(), address, handshake));
  }

  /** A short timeout shortens each wait, but not below what a busy machine needs. */
  private Duration within(Duration longest) {
    return Collections.min(
        List.of(longest, Collections.max(List.of(timeout, TcpConnector.CONNECT_LIMIT))));
  }

  private UnreachableException unfinished(SshHandshake handshake, @Nullable Throwable failure) {
    if (!handshake.passed() || failure == null) {
      return UnreachableException.notYet("the SSH handshake did not finish", CHECK_SERVER);
    }
    boolean cutOff =
        !(failure instanceof SshException ssh)
            || ssh.getDisconnectCode()
                != SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE;
    return UnreachableException.refused(
        "login refused for user " + account.hop().user(), handshake.credentials().advice(cutOff));
  }
}
