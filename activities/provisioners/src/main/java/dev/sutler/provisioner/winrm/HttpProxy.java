package dev.sutler.provisioner.winrm;

import dev.sutler.base.http.NetworkSettingException;
import dev.sutler.base.http.Proxies;
import dev.sutler.base.step.HostConnection;
import dev.sutler.provisioner.transport.HttpConnect;
import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that a run's environment names for a WinRM host.
 *
 * @param login {@code user:password}
 */
record HttpProxy(String host, int port, @Nullable String login) {
  private static final String CHECK =
      "Check that the machine has booted, and that the proxy may connect to its port. To reach it"
          + " directly, add it to NO_PROXY.";

  HttpProxy {
    login = login == null || login.contains(":") ? login : login + ":";
  }

  /** Empty if the host is reached directly. */
  static Optional<HttpProxy> to(WinRmAccount account, Map<String, String> environment)
      throws UnreachableException {
    Optional<URI> chosen;
    try {
      chosen = Proxies.choose(new URI(account.url()).parseServerAuthority(), environment);
    } catch (URISyntaxException e) {
      return Optional.empty();
    } catch (NetworkSettingException e) {
      throw UnreachableException.never(String.valueOf(e.getMessage()));
    }
    if (chosen.filter(url -> url.getScheme().equals("https")).isPresent()) {
      throw UnreachableException.never(
          "WinRM cannot use a proxy over TLS; name it with http://, or add the host to NO_PROXY");
    }
    return chosen.map(
        url ->
            new HttpProxy(
                url.getHost(), url.getPort() < 0 ? 80 : url.getPort(), url.getUserInfo()));
  }

  void authorize(ClassicHttpRequest request) {
    if (login != null) {
      request.addHeader("Proxy-Authorization", HttpConnect.basic(login));
    }
  }

  /** Has the proxy, which is at the socket's other end, connect it to the host. */
  Socket tunnel(Socket socket, WinRmAccount account) throws IOException {
    int status = HttpConnect.request(socket, account.authority(), login);
    if (status / 100 != 2) {
      throw new IOException("HTTP status " + status);
    }
    return socket;
  }

  UnreachableException failure(String cause) {
    return UnreachableException.notYet("at the proxy " + this + ": " + cause, CHECK);
  }

  @Override
  public String toString() {
    return HostConnection.authority(host, port);
  }
}
