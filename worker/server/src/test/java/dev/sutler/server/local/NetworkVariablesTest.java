package dev.sutler.server.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkVariablesTest {
  @Test
  void partsGetTheProxyAndTheAuthoritiesButNoPassword() {
    Map<String, String> caller =
        Map.of(
            "https_proxy",
            "proxy.test:3128",
            "HTTP_PROXY",
            "http://ann:secret@proxy.test",
            "NO_PROXY",
            "corp.test",
            "SSL_CERT_FILE",
            "ca.pem",
            "TOKEN",
            "secret");

    assertThat(DetachedProcesses.networkVariables(caller))
        .isEqualTo(
            Map.of(
                "https_proxy",
                "proxy.test:3128",
                "NO_PROXY",
                "corp.test",
                "SSL_CERT_FILE",
                Path.of("ca.pem").toAbsolutePath().toString()));
  }

  @Test
  void temporalIsFetchedThroughTheProxyAcrossARedirect(@TempDir Path folder) throws IOException {
    List<String> asked = new CopyOnWriteArrayList<>();
    HttpServer proxy = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    proxy.createContext(
        "/",
        exchange -> {
          asked.add(exchange.getRequestURI().getHost());
          exchange.getResponseHeaders().add("Location", "http://files.test/checksums.txt");
          exchange.sendResponseHeaders(asked.size() == 1 ? 302 : 410, -1);
          exchange.close();
        });
    proxy.start();
    try {
      TemporalRelease release =
          TemporalRelease.of(
              Map.of(
                  TemporalRelease.MIRROR,
                  "http://releases.test",
                  "HTTP_PROXY",
                  "127.0.0.1:" + proxy.getAddress().getPort()));

      assertThatThrownBy(() -> release.download(folder)).hasMessageContaining("status 410");
      assertThat(asked).containsExactly("releases.test", "files.test");
    } finally {
      proxy.stop(0);
    }
  }
}
