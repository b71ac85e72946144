package dev.sutler.provisioner.ssh;

import dev.sutler.base.step.SshConnection;
import dev.sutler.provisioner.ssh.key.PublicKeys;
import dev.sutler.provisioner.transport.UnreachableException;
import java.net.InetSocketAddress;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.client.session.AbstractClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.kex.KexProposalOption;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** What one new connection expects of its host, and what it has seen of it. */
final class SshHandshake {
  private final SshCredentials credentials;
  private final SshConnection.Hop hop;
  private final HostKeys trusted;
  private final boolean certificates;
  private final CompletableFuture<Boolean> greeted = new CompletableFuture<>();
  private final CountDownLatch keyKnown = new CountDownLatch(1);
  private volatile @Nullable PublicKey shown;
  private volatile boolean certified;
  private volatile boolean uncheckable;

  /**
   * {@code certificates} says whether the host is asked for one before its plain keys. If not, a
   * host that has nothing else may still show one, which then counts only as the key inside it.
   */
  SshHandshake(SshCredentials credentials, HostKeys trusted, boolean certificates) {
    this.credentials = credentials;
    this.hop = credentials.account().hop();
    this.trusted = trusted;
    this.certificates = certificates;
  }

  SshCredentials credentials() {
    return credentials;
  }

  /** A host with several keys shows the first kind that the client lists. */
  void begin(Session session) {
    Comparator<NamedFactory<Signature>> wantedFirst =
        Comparator.comparing(kind -> isCertificate(kind.getName()) != certificates);
    CoreModuleProperties.ABORT_ON_INVALID_CERTIFICATE.set(session, certificates);
    session.setSignatureFactories(
        session.getSignatureFactories().stream()
            .sorted(wantedFirst.thenComparing(kind -> !trusted.expect(kind.getName())))
            .toList());
    session.addCloseFutureListener(
        closed -> {
          greeted.complete(false);
          keyKnown.countDown();
        });
  }

  void greeted() {
    greeted.complete(true);
  }

  /** A certificate must name the host as the configuration does, whichever way leads there. */
  void negotiated(AbstractClientSession session, Map<KexProposalOption, String> chosen) {
    certified =
        certificates && isCertificate(chosen.getOrDefault(KexProposalOption.SERVERKEYS, ""));
    // With this exchange MINA checks nothing of a certificate, not even its signature.
    uncheckable =
        certified && isGroupExchange(chosen.getOrDefault(KexProposalOption.ALGORITHMS, ""));
    session.setConnectAddress(InetSocketAddress.createUnresolved(hop.host(), hop.port()));
  }

  boolean accept(PublicKey key) {
    if (uncheckable) {
      return false;
    }
    PublicKey counted = certificates ? key : PublicKeys.plain(key);
    shown = counted;
    keyKnown.countDown();
    return trusted.accept(counted);
  }

  /**
   * The host's key, or its certificate if that was checked. Only for a handshake that has passed.
   */
  PublicKey key() {
    return Objects.requireNonNull(shown);
  }

  /** True once the host has greeted, and false if the connection ends before that. */
  CompletableFuture<Boolean> greeting() {
    return greeted;
  }

  /** The key that the host shows and proves to have, if it does so in time. */
  Optional<PublicKey> awaitKey(Duration limit) throws InterruptedException {
    return keyKnown.await(limit.toMillis(), TimeUnit.MILLISECONDS)
        ? Optional.ofNullable(shown)
        : Optional.empty();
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
  Optional<UnreachableException> rejection(@Nullable Throwable failure) {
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
                    + certificateProblem(String.valueOf(refusal.getMessage()))
                : "the host offers no SSH algorithms that Sutler accepts; update its SSH server"));
  }

  private String certificateProblem(String complaint) {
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

  static boolean isCertificate(String algorithm) {
    return algorithm.contains("-cert-");
  }
}
