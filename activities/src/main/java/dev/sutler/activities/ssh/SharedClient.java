package dev.sutler.activities.ssh;

import java.security.PublicKey;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.core.CoreModuleProperties;

/** The process's one SSH client. It reads nothing from {@code ~/.ssh}. */
final class SharedClient {

  /** Goes with a new connection: the keys to expect, and a place for the one that was shown. */
  record KeyCheck(HostKeys trusted, AtomicReference<PublicKey> shown) {}

  static final AttributeKey<KeyCheck> KEY_CHECK = new AttributeKey<>();

  /** Started on first use, and never stopped: its threads are daemons. */
  static final SshClient INSTANCE = start();

  private SharedClient() {}

  private static SshClient start() {
    SshClient client = SshClient.setUpDefaultClient();
    client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    client.setUserAuthFactories(
        List.of(
            UserAuthPublicKeyFactory.INSTANCE,
            UserAuthPasswordFactory.INSTANCE,
            UserAuthKeyboardInteractiveFactory.INSTANCE));
    // NTRU Prime costs each side many times what the other exchanges do, ML-KEM included.
    client.setKeyExchangeFactories(
        client.getKeyExchangeFactories().stream()
            .sorted(Comparator.comparing(exchange -> exchange.getName().startsWith("sntrup")))
            .toList());
    client.setServerKeyVerifier(
        (session, address, key) -> {
          KeyCheck check = keyCheck(session);
          check.shown().set(key);
          return check.trusted().accept(key);
        });
    client.addSessionListener(
        new SessionListener() {
          @Override
          public void sessionCreated(Session session) {
            askForExpectedKey(session);
          }
        });
    CoreModuleProperties.TCP_NODELAY.set(client, true);
    CoreModuleProperties.PASSWORD_PROMPTS.set(client, 1);
    CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
    CoreModuleProperties.HEARTBEAT_REQUEST.set(client, "keepalive@openssh.com");
    CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, Duration.ofSeconds(5));
    CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, 4);
    client.start();
    return client;
  }

  /** A host with several keys shows the first kind that the client lists. */
  private static void askForExpectedKey(Session session) {
    HostKeys trusted = keyCheck(session).trusted();
    session.setSignatureFactories(
        session.getSignatureFactories().stream()
            .filter(signature -> !signature.getName().contains("-cert-"))
            .sorted(Comparator.comparing(signature -> !trusted.expect(signature.getName())))
            .toList());
  }

  private static KeyCheck keyCheck(Session session) {
    AttributeRepository context = ((ClientSession) session).getConnectionContext();
    return context.getAttribute(KEY_CHECK);
  }
}
