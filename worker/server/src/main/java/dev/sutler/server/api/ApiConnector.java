package dev.sutler.server.api;

import dev.sutler.server.api.http.ApiLimits;
import dev.sutler.server.settings.ApiSettings;
import dev.sutler.server.settings.SettingsException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Makes the socket on which the API listens, with its TLS and its limits. */
final class ApiConnector {
  private static final int ACCEPT_QUEUE = 1024;

  private ApiConnector() {}

  /** Refuses an address at which tokens would cross a network in clear. Binds nothing yet. */
  static ServerConnector create(Server jetty, ApiSettings settings, ApiLimits limits) {
    InetAddress address = resolve(settings.address());
    ApiSettings.Tls tls = settings.tls();
    if (tls == null && !address.isLoopbackAddress() && !settings.allowPlaintext()) {
      throw new SettingsException(
          "%s is not a loopback address, so tokens would cross the network in clear. Set %s and %s. If a proxy in front ends TLS, or the port is a container's and is published on loopback only, set %s=true."
              .formatted(
                  ApiSettings.ADDRESS,
                  ApiSettings.CERTIFICATE,
                  ApiSettings.KEY,
                  ApiSettings.ALLOW_PLAINTEXT));
    }
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(ApiLimits.HEADER_BYTES);
    // No path names a file, and a run's id may hold these characters.
    http.setUriCompliance(
        UriCompliance.DEFAULT.with(
            "run-ids",
            UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
            UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
            UriCompliance.Violation.AMBIGUOUS_EMPTY_SEGMENT));
    // Jetty would otherwise remember a connection's Authorization header, and match it in any case.
    http.setHeaderCacheSize(0);
    ServerConnector connector;
    if (tls == null) {
      connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(http));
    } else {
      http.addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
      connector =
          new ServerConnector(
              jetty,
              1,
              1,
              new SslConnectionFactory(contextOf(tls), "http/1.1"),
              new HttpConnectionFactory(http));
    }
    connector.setHost(address.getHostAddress());
    connector.setPort(settings.address().getPort());
    connector.setIdleTimeout(limits.idle().toMillis());
    connector.setAcceptQueueSize(ACCEPT_QUEUE);
    connector.addBean(new NetworkConnectionLimit(ApiLimits.CONNECTIONS, connector));
    return connector;
  }

  private static SslContextFactory.Server contextOf(ApiSettings.Tls files) {
    SslContextFactory.Server context = new SslContextFactory.Server();
    context.setKeyStore(PemKeyStore.read(files));
    context.setKeyStorePassword(PemKeyStore.PASSWORD);
    return context;
  }

  @SuppressWarnings("AddressSelection") // The one that is checked is the one that is bound.
  private static InetAddress resolve(InetSocketAddress address) {
    try {
      return InetAddress.getByName(address.getHostString());
    } catch (UnknownHostException e) {
      throw new SettingsException(ApiSettings.ADDRESS + " names a host that has no address.", e);
    }
  }
}
