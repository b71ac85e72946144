package dev.sutler.activities.winrm;

import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.security.cert.X509Certificate;
import java.time.Duration;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Makes connections to one host, or says how far it got. */
final class Dialer {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

  private final Account account;
  private final @Nullable SSLSocketFactory tls;

  Dialer(Account account) throws UnreachableException {
    if (account.host().isBlank()) {
      throw UnreachableException.never("the connection's host is empty");
    }
    this.account = account;
    this.tls = account.https() ? Trust.sockets(account) : null;
  }

  /** The host's certificate is checked before anything is sent. */
  Wire dial(Duration handshakeLimit) throws IOException {
    SocketChannel channel = connect();
    try {
      return tls == null
          ? new Wire(account, channel, channel.socket(), null)
          : secure(tls, channel, handshakeLimit);
    } catch (IOException | RuntimeException e) {
      Wire.abort(channel);
      throw e;
    }
  }

  /** A name may have addresses of both families, of which the host listens on one. */
  private SocketChannel connect() throws UnreachableException {
    IOException failure = new UnknownHostException();
    try {
      for (InetAddress address : InetAddress.getAllByName(account.host())) {
        SocketChannel channel = SocketChannel.open();
        try {
          channel.socket().setTcpNoDelay(true);
          channel
              .socket()
              .connect(
                  new InetSocketAddress(address, account.port()), (int) CONNECT_LIMIT.toMillis());
          return channel;
        } catch (IOException e) {
          Wire.abort(channel);
          failure = e;
        } catch (IllegalArgumentException e) {
          Wire.abort(channel);
          failure = new IOException("this worker cannot use such an address", e);
        }
      }
    } catch (IOException e) {
      failure = e;
    }
    throw Causes.noConnection(failure);
  }

  private Wire secure(SSLSocketFactory sockets, SocketChannel channel, Duration limit)
      throws IOException {
    SSLSocket socket;
    X509Certificate shown;
    try {
      socket =
          (SSLSocket) sockets.createSocket(channel.socket(), account.host(), account.port(), true);
      shown =
          Wire.within(
              limit,
              channel,
              () -> {
                socket.startHandshake();
                return (X509Certificate) socket.getSession().getPeerCertificates()[0];
              });
    } catch (IOException e) {
      throw Causes.noHandshake(account, e);
    }
    Trust.checkName(account, shown);
    return new Wire(account, channel, socket, shown);
  }
}
