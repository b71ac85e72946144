package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.SshConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.sshd.client.future.AuthFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.jspecify.annotations.Nullable;

/** Makes one connection and logs in, or says how far it got. */
final class Dialer {
  private static final Duration LONGEST_GREETING = Duration.ofSeconds(10);
  private static final Duration LONGEST_LOGIN = Duration.ofSeconds(60);

  private static final String CHECK_SERVER =
      "Check that the machine has booted, that an SSH server listens on this port, and that it lets this worker in.";

  private final Account account;
  private final Trust trust;
  private final Duration timeout;
  private final @Nullable LinkPool bastions;
  private @Nullable Link bastion;

  /** {@code bastions} are the connections to the account's bastion, if it has one. */
  Dialer(Account account, Trust trust, Duration timeout, @Nullable LinkPool bastions) {
    this.account = account;
    this.trust = trust;
    this.timeout = timeout;
    this.bastions = bastions;
  }

  /** The host's key is checked before any credential is sent. */
  Link dial() throws UnreachableException, InterruptedException {
    Credentials credentials = Credentials.of(account);
    Handshake first =
        new Handshake(credentials, trust.host(), !trust.host().authorities().isEmpty());
    try {
      return dial(first);
    } catch (UnreachableException e) {
      if (!first.failedOverCertificate()) {
        throw e;
      }
      Handshake plain = new Handshake(credentials, trust.host(), false);
      try {
        return dial(plain);
      } catch (UnreachableException again) {
        throw plain.passed() || again.retryAfter().isPresent() ? again : e;
      }
    }
  }

  private Link dial(Handshake handshake) throws UnreachableException, InterruptedException {
    ClientSession session = connect(handshake);
    if (!handshake.awaitGreeting(within(LONGEST_GREETING))) {
      session.close(true);
      throw UnreachableException.notYet("no SSH greeting yet", CHECK_SERVER);
    }
    Throwable failure;
    try {
      handshake.credentials().offerTo(session);
      AuthFuture login = session.auth();
      if (login.await(within(LONGEST_LOGIN)) && login.isSuccess()) {
        return new Link(session, bastion, account.forwarded() ? account.agent() : null);
      }
      failure = login.getException();
    } catch (IOException | IllegalStateException e) {
      failure = e;
    }
    session.close(true);
    throw handshake.verdict(failure).orElse(unfinished(handshake, failure));
  }

  private ClientSession connect(Handshake handshake)
      throws UnreachableException, InterruptedException {
    SshConnection.Hop hop = account.hop();
    if (bastions != null) {
      try {
        bastion = bastions.reserve(trust.ofBastion(), timeout);
      } catch (UnreachableException e) {
        throw e.at("the bastion");
      }
      return Tunnelled.connect(
          BastionTunnel.open(bastion, hop.host(), hop.port()), hop.user(), handshake);
    }
    if (account.proxy() != null) {
      return Tunnelled.connect(
          ProxyTunnel.open(account.proxy(), hop.host(), hop.port()), hop.user(), handshake);
    }
    return Network.reach(
        hop.host(), hop.port(), address -> SharedClient.connect(hop.user(), address, handshake));
  }

  /** A short timeout shortens each wait, but not below what a busy machine needs. */
  private Duration within(Duration longest) {
    return Collections.min(
        List.of(longest, Collections.max(List.of(timeout, Network.CONNECT_LIMIT))));
  }

  private UnreachableException unfinished(Handshake handshake, @Nullable Throwable failure) {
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
