package dev.sutler.provisioner.ssh.tunnel;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.SshConnection.Proxy;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.HttpConnect;
import dev.sutler.provisioner.transport.TcpConnector;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Objects;
import org.apache.hc.core5.io.Closer;

/** Has a proxy connect to a host. The proxy resolves the host's name. */
public final class ProxyTunnel {
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(15);

  private ProxyTunnel() {}

  public static DuplexStream open(Proxy proxy, String host, int port) throws UnreachableException {
    Socket socket;
    try {
      socket = TcpConnector.reach(proxy.host(), proxy.port(), ProxyTunnel::connect);
    } catch (UnreachableException e) {
      throw e.at("the proxy " + proxy);
    }
    Runnable cancel = BackgroundThreads.after(ANSWER_LIMIT, () -> Closer.closeQuietly(socket));
    try {
      DuplexStream pipe = DuplexStream.of(socket);
      switch (proxy.scheme()) {
        case HTTP -> askOverHttp(socket, proxy, HostConnection.authority(host, port));
        case SOCKS5 -> Socks5.ask(pipe, proxy, host, port);
      }
      return pipe;
    } catch (IOException e) {
      Closer.closeQuietly(socket);
      throw e instanceof UnreachableException worded ? worded : silent(proxy);
    } finally {
      cancel.run();
    }
  }

  private static void askOverHttp(Socket socket, Proxy proxy, String authority) throws IOException {
    String login =
        proxy.user() == null ? null : proxy.user() + ":" + Objects.toString(proxy.password(), "");
    int status = HttpConnect.request(socket, authority, login);
    // Tinyproxy answers a wrong password with 401.
    if (status == 401 || status == 407) {
      throw loginRefused(proxy);
    }
    if (status / 100 != 2) {
      throw cannotConnect(proxy, "HTTP status " + status);
    }
  }

  private static Socket connect(InetSocketAddress address) throws IOException {
    Socket socket = new Socket(java.net.Proxy.NO_PROXY);
    try {
      socket.connect(address, (int) TcpConnector.CONNECT_LIMIT.toMillis());
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private static UnreachableException silent(Proxy proxy) {
    return UnreachableException.notYet(
        "the proxy %s gave no answer in %s".formatted(proxy, proxy.scheme()),
        "Check proxy_scheme and proxy_port, and that the proxy can reach the host.");
  }

  static UnreachableException loginRefused(Proxy proxy) {
    return UnreachableException.refused(
        "login refused by the proxy " + proxy, "Check proxy_user_name and proxy_user_password.");
  }

  static UnreachableException cannotConnect(Proxy proxy, String answer) {
    return UnreachableException.notYet(
        "from the proxy %s: %s".formatted(proxy, answer),
        "Check that the machine has booted, that the address and port are right, and that the proxy may connect to them.");
  }
}
