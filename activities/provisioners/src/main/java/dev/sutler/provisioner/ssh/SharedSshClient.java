package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.TcpConnector;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.ClientFactoryManager;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.UserAuthFactory;
import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.client.session.AbstractClientSession;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.client.session.ClientSessionImpl;
import org.apache.sshd.client.session.SessionFactory;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.future.CancelOption;
import org.apache.sshd.common.io.IoSession;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.kex.KexProposalOption;
import org.apache.sshd.common.kex.KeyExchangeFactory;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.mac.BuiltinMacs;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.common.signature.BuiltinSignatures;
import org.apache.sshd.common.util.Readable;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** The process's one SSH client. It reads nothing from {@code ~/.ssh}. */
final class SharedSshClient {
  private static final AttributeKey<SshHandshake> HANDSHAKE = new AttributeKey<>();

  private static final Duration KEEP_ALIVE = Duration.ofSeconds(5);

  /** A peer that sends nothing for so long, not even an answer to a keep-alive, is dead. */
  static final Duration SILENCE = Duration.ofSeconds(30);

  /** Started on first use, and never stopped: its threads are daemons. */
  static final SshClient INSTANCE = start();

  private SharedSshClient() {}

  /** Makes the TCP connection. The handshake goes on by itself. */
  static ClientSession connect(String user, InetSocketAddress address, SshHandshake handshake)
      throws IOException {
    ConnectFuture connecting =
        INSTANCE.connect(user, address, AttributeRepository.ofKeyValuePair(HANDSHAKE, handshake));
    if (connecting.await(TcpConnector.CONNECT_LIMIT, CancelOption.CANCEL_ON_TIMEOUT)
        && connecting.isConnected()) {
      return connecting.getSession();
    }
    Throwable failure = connecting.getException();
    throw failure == null ? new SocketTimeoutException() : new IOException(failure);
  }

  /** From now on closes the session once nothing at all has come from its peer for that long. */
  static void closeWhenSilent(ClientSession session, Duration limit) {
    Duration left =
        limit.minusNanos(System.nanoTime() - ((MonitoredSession) session).lastReceivedAt);
    if (left.isNegative()) {
      session.close(true);
    } else if (session.isOpen()) {
      BackgroundThreads.after(left, () -> closeWhenSilent(session, limit));
    }
  }

  private static SshClient start() {
    SshClient client = SshClient.setUpDefaultClient();
    client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    client.setChannelFactories(List.of(AgentChannel.FACTORY));
    client.setSessionFactory(new Sessions(client));
    chooseAlgorithms(client);
    client.setServerKeyVerifier((session, address, key) -> handshake(session).accept(key));
    client.addSessionListener(new Progress());
    client.getProperties().put(UserInteraction.AUTO_DETECT_PASSWORD_PROMPT, false);
    CoreModuleProperties.PASSWORD_PROMPTS.set(client, 1);
    CoreModuleProperties.ALLOW_EMPTY_CERTIFICATE_PRINCIPALS.set(client, true);
    CoreModuleProperties.TCP_NODELAY.set(client, true);
    CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
    CoreModuleProperties.HEARTBEAT_REQUEST.set(client, "keepalive@openssh.com");
    CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, KEEP_ALIVE);
    // Unanswered keep-alives prove nothing, as on a slow connection they queue behind an upload.
    CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, Integer.MAX_VALUE);
    // These would cut short the wait for a slow greeting. The connector has limits of its own.
    CoreModuleProperties.NIO2_READ_TIMEOUT.set(client, Duration.ZERO);
    CoreModuleProperties.AUTH_TIMEOUT.set(client, Duration.ZERO);
    client.start();
    return client;
  }

  /** What Terraform still accepts of SHA-1 and DSA comes last, for hosts that have nothing else. */
  @SuppressWarnings("deprecation")
  private static void chooseAlgorithms(SshClient client) {
    // NTRU Prime costs each side many times what the other exchanges do, ML-KEM included.
    List<KeyExchangeFactory> exchanges =
        client.getKeyExchangeFactories().stream()
            .sorted(Comparator.comparing(exchange -> exchange.getName().startsWith("sntrup")))
            .sorted(
                Comparator.comparing(exchange -> SshHandshake.isGroupExchange(exchange.getName())))
            .toList();
    client.setKeyExchangeFactories(
        withLast(exchanges, List.of(ClientBuilder.DH2KEX.apply(BuiltinDHFactories.dhg14))));
    client.setMacFactories(
        withLast(client.getMacFactories(), List.of(BuiltinMacs.hmacsha1, BuiltinMacs.hmacsha196)));
    client.setSignatureFactories(
        withLast(
            client.getSignatureFactories(),
            List.of(
                BuiltinSignatures.rsa_cert,
                BuiltinSignatures.rsa,
                BuiltinSignatures.dsa_cert,
                BuiltinSignatures.dsa)));
  }

  private static <T extends NamedResource> List<T> withLast(List<T> algorithms, List<T> last) {
    List<String> names = NamedResource.getNameList(last);
    return Stream.concat(
            algorithms.stream().filter(other -> !names.contains(other.getName())), last.stream())
        .toList();
  }

  private static SshHandshake handshake(Session session) {
    return ((ClientSession) session).getConnectionContext().getAttribute(HANDSHAKE);
  }

  private static final class Sessions extends SessionFactory {
    Sessions(SshClient client) {
      super(client);
    }

    @Override
    protected ClientSessionImpl doCreateSession(IoSession socket) throws Exception {
      return new MonitoredSession(getClient(), socket);
    }
  }

  private static final class MonitoredSession extends ClientSessionImpl {
    private volatile long lastReceivedAt = System.nanoTime();

    MonitoredSession(ClientFactoryManager client, IoSession socket) throws Exception {
      super(client, socket);
    }

    /** A session reads its ways of logging in once, while it is being constructed. */
    @Override
    public List<UserAuthFactory> getUserAuthFactories() {
      return handshake(this).credentials().authMethods();
    }

    @Override
    public void messageReceived(Readable bytes) throws Exception {
      lastReceivedAt = System.nanoTime();
      super.messageReceived(bytes);
    }
  }

  private static final class Progress implements SessionListener {
    @Override
    public void sessionCreated(Session session) {
      handshake(session).begin(session);
    }

    @Override
    public void sessionPeerIdentificationReceived(
        Session session, String version, List<String> before) {
      handshake(session).greeted();
    }

    @Override
    public void sessionNegotiationEnd(
        Session session,
        Map<KexProposalOption, String> ours,
        Map<KexProposalOption, String> theirs,
        Map<KexProposalOption, String> chosen,
        @Nullable Throwable failure) {
      if (failure == null) {
        handshake(session).negotiated((AbstractClientSession) session, chosen);
      }
    }
  }
}
