package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.TcpConnector;
import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/** Makes connections to one host, or says how far it got. */
final class WinRmConnector {

  private final WinRmAccount account;
  private final @Nullable SSLSocketFactory tls;
  private final @Nullable HttpProxy proxy;

  WinRmConnector(WinRmAccount account, Map<String, String> environment)
      throws UnreachableException {
    if (account.host().isBlank()) {
      throw UnreachableException.never("the connection's host is empty");
    }
    this.account = account;
    this.tls = account.https() ? CertificateTrust.sockets(account) : null;
    this.proxy = HttpProxy.to(account, environment).orElse(null);
  }

  /** The host's certificate is checked before anything is sent. */
  WinRmHttpConnection connect(Duration handshakeLimit) throws IOException {
    // TLS and NTLM each hold for one connection, so they need a tunnel. Few proxies allow that to
    // port 5985, and Basic does without.
    boolean tunnelled = tls != null || account.ntlm();
    SocketChannel channel =
        proxy == null
            ? connect(account.host(), account.port())
            : connect(proxy, tunnelled, handshakeLimit);
    try {
      return tls == null
          ? new WinRmHttpConnection(
              account, channel, channel.socket(), null, tunnelled ? null : proxy)
          : secure(tls, channel, handshakeLimit);
    } catch (IOException | RuntimeException e) {
      Closer.closeQuietly(channel);
      throw e;
    }
  }

  private SocketChannel connect(HttpProxy through, boolean tunnelled, Duration limit)
      throws UnreachableException {
    SocketChannel channel = null;
    try {
      channel = connect(through.host(), through.port());
      if (tunnelled) {
        Socket socket = channel.socket();
        WinRmHttpConnection.within(limit, channel, () -> through.tunnel(socket, account));
      }
      return channel;
    } catch (IOException e) {
      Closer.closeQuietly(channel);
      throw through.failure(Objects.requireNonNullElse(e.getMessage(), "no answer"));
    }
  }

  private static SocketChannel connect(String host, int port) throws UnreachableException {
    return TcpConnector.reach(
        host,
        port,
        WinRmConnector::open,
        failures -> FailureExplanations.noConnection(failures.get(failures.size() - 1)));
  }

  private static SocketChannel open(InetSocketAddress address) throws IOException {
    SocketChannel channel = SocketChannel.open();
    try {
      channel.socket().setTcpNoDelay(true);
      channel.socket().connect(address, (int) TcpConnector.CONNECT_LIMIT.toMillis());
      return channel;
    } catch (IOException | IllegalArgumentException e) {
      Closer.closeQuietly(channel);
      throw e;
    }
  }

  private WinRmHttpConnection secure(
      SSLSocketFactory sockets, SocketChannel channel, Duration limit) throws IOException {
    SSLSocket socket;
    X509Certificate shown;
    try {
      socket =
          (SSLSocket) sockets.createSocket(channel.socket(), account.host(), account.port(), true);
      shown =
          WinRmHttpConnection.within(
              limit,
              channel,
              () -> {
                socket.startHandshake();
                return (X509Certificate) socket.getSession().getPeerCertificates()[0];
              });
    } catch (IOException e) {
      throw FailureExplanations.noHandshake(account, e);
    }
    CertificateTrust.checkName(account, shown);
    return new WinRmHttpConnection(account, channel, socket, shown, null);
  }
}
