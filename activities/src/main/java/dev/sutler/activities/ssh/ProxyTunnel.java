package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.SshConnection.Proxy;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;

/** Has a proxy connect to a host. The proxy resolves the host's name. */
final class ProxyTunnel {
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(15);

  private ProxyTunnel() {}

  static Pipe open(Proxy proxy, String host, int port) throws UnreachableException {
    Socket socket;
    try {
      socket = Network.reach(proxy.host(), proxy.port(), ProxyTunnel::connect);
    } catch (UnreachableException e) {
      throw e.at("the proxy " + proxy);
    }
    Runnable cancel = Background.after(ANSWER_LIMIT, () -> Splice.close(socket));
    try {
      Pipe pipe = Pipe.of(socket);
      switch (proxy.scheme()) {
        case HTTP -> HttpConnect.ask(pipe, proxy, host, port);
        case SOCKS5 -> Socks5.ask(pipe, proxy, host, port);
      }
      return pipe;
    } catch (IOException e) {
      Splice.close(socket);
      throw e instanceof UnreachableException worded ? worded : silent(proxy);
    } finally {
      cancel.run();
    }
  }

  private static Socket connect(InetSocketAddress address) throws IOException {
    Socket socket = new Socket(java.net.Proxy.NO_PROXY);
    try {
      socket.connect(address, (int) Network.CONNECT_LIMIT.toMillis());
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
