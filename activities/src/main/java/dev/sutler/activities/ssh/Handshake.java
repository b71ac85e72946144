package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.SshConnection;
import java.net.InetSocketAddress;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.client.session.AbstractClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.kex.KexProposalOption;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.signature.Signature;
import org.jspecify.annotations.Nullable;

/** What one new connection expects of its host, and what it has seen of it. */
final class Handshake {
  private final Credentials credentials;
  private final SshConnection.Hop hop;
  private final HostKeys trusted;
  private final boolean certificates;
  private final CompletableFuture<Boolean> greeted = new CompletableFuture<>();
  private volatile @Nullable PublicKey shown;
  private volatile boolean certified;
  private volatile boolean uncheckable;

  /** {@code certificates} says whether the host is asked for one before its plain keys. */
  Handshake(Credentials credentials, HostKeys trusted, boolean certificates) {
    this.credentials = credentials;
    this.hop = credentials.account().hop();
    this.trusted = trusted;
    this.certificates = certificates;
  }

  Credentials credentials() {
    return credentials;
  }

  /** A host with several keys shows the first kind that the client lists. */
  void begin(Session session) {
    Comparator<NamedFactory<Signature>> plainLast =
        Comparator.comparing(kind -> !isCertificate(kind.getName()));
    session.setSignatureFactories(
        session.getSignatureFactories().stream()
            .filter(kind -> certificates || !isCertificate(kind.getName()))
            .sorted(plainLast.thenComparing(kind -> !trusted.expect(kind.getName())))
            .toList());
    session.addCloseFutureListener(closed -> greeted.complete(false));
  }

  void greeted() {
    greeted.complete(true);
  }

  /** A certificate must name the host as the configuration does, whichever way leads there. */
  void negotiated(AbstractClientSession session, Map<KexProposalOption, String> chosen) {
    certified = isCertificate(chosen.getOrDefault(KexProposalOption.SERVERKEYS, ""));
    // With this exchange MINA checks nothing of a certificate, not even its signature.
    uncheckable =
        certified && isGroupExchange(chosen.getOrDefault(KexProposalOption.ALGORITHMS, ""));
    session.setConnectAddress(InetSocketAddress.createUnresolved(hop.host(), hop.port()));
  }

  boolean accept(PublicKey key) {
    if (uncheckable) {
      return false;
    }
    shown = key;
    return trusted.accept(key);
  }

  boolean awaitGreeting(Duration limit) {
    return greeted.completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  /** Whether the host has proved that it is the right one. */
  boolean passed() {
    PublicKey key = shown;
    return key != null && trusted.accept(key);
  }

  /** Whether it failed over a certificate, so that one of the host's plain keys may still do. */
  boolean failedOverCertificate() {
    return certified && !passed();
  }

  /**
   * Why the host is not to be trusted or cannot be spoken to, if that is what the failure means.
   */
  Optional<UnreachableException> verdict(@Nullable Throwable failure) {
    if (uncheckable) {
      return Optional.of(
          UnreachableException.never(
              "the host key is not trusted: its certificate cannot be checked over Diffie-Hellman group exchange. Turn on curve25519-sha256 there, or give the host's own key"));
    }
    PublicKey key = shown;
    if (key != null) {
      return passed() ? Optional.empty() : Optional.of(trusted.mismatch(key));
    }
    if (!(failure instanceof SshException refusal)
        || refusal.getDisconnectCode() != SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED) {
      return Optional.empty();
    }
    return Optional.of(
        UnreachableException.never(
            certified
                ? "the host key is not trusted: its certificate "
                    + flaw(String.valueOf(refusal.getMessage()))
                : "the host offers no SSH algorithms that Sutler accepts; update its SSH server"));
  }

  private String flaw(String complaint) {
    if (complaint.contains("invalid principal")) {
      return "is not for " + hop.host() + ". Use a name that it lists, or sign it anew";
    }
    return complaint.contains("expired")
        ? "has expired, or is not valid yet. Check the clocks, or sign it anew"
        : "is not a sound host certificate. Sign it anew, with ssh-keygen -h";
  }

  static boolean isGroupExchange(String algorithm) {
    return algorithm.contains("-group-exchange-");
  }

  private static boolean isCertificate(String algorithm) {
    return algorithm.contains("-cert-");
  }
}
