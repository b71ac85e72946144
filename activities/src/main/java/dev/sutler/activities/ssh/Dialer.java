package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.ssh.SharedClient.KeyCheck;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.client.future.AuthFuture;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.future.CancelOption;
import org.jspecify.annotations.Nullable;

/** Makes one connection and logs in, or says how far it got. */
final class Dialer {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);
  private static final Duration LONGEST_LOGIN = Duration.ofSeconds(30);

  /** The key may still be on its way to a new machine, but haste would trip a lock-out. */
  private static final Duration AFTER_REFUSED_LOGIN = Duration.ofSeconds(4);

  private static final String CHECK_NETWORK =
      "Check that the machine has booted, that the address and port are right, and that no"
          + " firewall stands between this worker and it.";
  private static final String CHECK_SERVER =
      "Check that an SSH server listens on this port, and that it lets this worker in.";

  private Dialer() {}

  /** The host's key is checked before any credential is sent. */
  static Link dial(Account account, HostKeys trusted, Duration timeout)
      throws UnreachableException {
    KeyPair key = account.privateKey() == null ? null : PrivateKeys.parse(account.privateKey());
    KeyCheck check = new KeyCheck(trusted, new AtomicReference<>());
    ClientSession session = connect(account, check);
    try {
      if (key != null) {
        session.addPublicKeyIdentity(key);
      }
      if (account.password() != null) {
        session.addPasswordIdentity(account.password());
      }
      AuthFuture login = session.auth();
      if (login.await(loginLimit(timeout)) && login.isSuccess()) {
        return new Link(session);
      }
      throw abandon(account, session, check, login.getException());
    } catch (UnreachableException e) {
      throw e;
    } catch (IOException | IllegalStateException e) {
      throw abandon(account, session, check, e);
    }
  }

  private static Duration loginLimit(Duration timeout) {
    if (timeout.compareTo(CONNECT_LIMIT) < 0) {
      return CONNECT_LIMIT;
    }
    return timeout.compareTo(LONGEST_LOGIN) < 0 ? timeout : LONGEST_LOGIN;
  }

  private static ClientSession connect(Account account, KeyCheck check)
      throws UnreachableException {
    InetSocketAddress address = new InetSocketAddress(account.host(), account.port());
    if (address.isUnresolved()) {
      throw UnreachableException.notYet(
          "the host's name does not resolve", "Check its spelling, and this worker's DNS.");
    }
    Throwable failure;
    try {
      ConnectFuture connecting =
          SharedClient.INSTANCE.connect(
              account.user(),
              address,
              AttributeRepository.ofKeyValuePair(SharedClient.KEY_CHECK, check));
      if (connecting.await(CONNECT_LIMIT, CancelOption.CANCEL_ON_TIMEOUT)
          && connecting.isConnected()) {
        return connecting.getSession();
      }
      failure = connecting.getException();
    } catch (IOException e) {
      failure = e;
    }
    String cause;
    if (failure == null) {
      cause = "no answer from the host";
    } else if (describe(failure).contains("refused")) {
      cause = "connection refused";
    } else {
      cause = "cannot connect: " + describe(failure);
    }
    throw UnreachableException.notYet(cause, CHECK_NETWORK);
  }

  private static UnreachableException abandon(
      Account account, ClientSession session, KeyCheck check, @Nullable Throwable failure) {
    boolean greeted = session.getServerVersion() != null;
    session.close(true);
    PublicKey shown = check.shown().get();
    int code = failure instanceof SshException ssh ? ssh.getDisconnectCode() : 0;
    if (shown != null && !check.trusted().accept(shown)) {
      return check.trusted().mismatch(shown);
    }
    if (!greeted) {
      return UnreachableException.notYet("no SSH greeting yet", CHECK_SERVER);
    }
    if (shown == null && code == SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED) {
      return UnreachableException.never(
          "the host offers no SSH algorithms that Sutler accepts; update its SSH server");
    }
    if (shown == null || failure == null) {
      return UnreachableException.notYet("the SSH handshake did not finish", CHECK_SERVER);
    }
    boolean bare = account.password() == null && account.privateKey() == null;
    return UnreachableException.notYet(
        "login refused for user " + account.user(),
        bare
            ? "Give the connection a private_key or a password."
            : "Check the user, and that the host accepts this key or password for it.",
        AFTER_REFUSED_LOGIN);
  }

  private static String describe(Throwable failure) {
    if (failure.getCause() != null) {
      return describe(failure.getCause());
    }
    return failure.getMessage() == null
        ? failure.getClass().getSimpleName()
        : failure.getMessage().replaceFirst("^[\\w.]+Exception: ", "");
  }
}
