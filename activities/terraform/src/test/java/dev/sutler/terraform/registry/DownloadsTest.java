package dev.sutler.terraform.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.http.Downloads;
import dev.sutler.base.http.Proxies;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownloadsTest {
  private final TestServer server = new TestServer();
  private final TestServer other = new TestServer();
  private final Downloads downloads = new Downloads(Map.of());

  @AfterEach
  void stop() {
    server.close();
    other.close();
  }

  @Test
  void aTokenFollowsARedirectOnlyWithinItsServer() {
    server.answer("/a", 302, "Location", "/b");
    server.answer("/b", 307, "Location", other.url("/c"));
    other.serve("/c", "found");

    assertThat(downloads.get(URI.create(server.url("/a")), Optional.of("t")).body())
        .isEqualTo("found");
    assertThat(server.requests()).containsExactly("/a Bearer t", "/b Bearer t");
    assertThat(other.requests()).containsExactly("/c");
  }

  @Test
  void givesUpOnABusyServerWithoutShowingCredentials() {
    server.answer("/a", 503, "Retry-After", "1");
    URI url = URI.create(server.url("/a?token=hush").replace("://", "://me:hush@"));

    assertThatThrownBy(() -> downloads.get(url, Optional.empty()).orRefuse())
        .hasMessageContaining("503")
        .hasMessageNotContaining("hush");
    assertThat(server.requests())
        .hasSize(3)
        .allMatch(request -> request.endsWith("Basic bWU6aHVzaA=="));
  }

  @Test
  void refusesABodyPastItsLimit(@TempDir Path folder) {
    server.serve("/a", new byte[1 << 20]);

    assertThatThrownBy(
            () ->
                downloads.save(
                    URI.create(server.url("/a")),
                    Optional.empty(),
                    folder.resolve("a"),
                    100,
                    (received, total) -> {}))
        .hasMessageContaining("larger than 100 bytes");
  }

  @Test
  void tellsTheLengthThatTheServerAnnounced(@TempDir Path folder) {
    server.serve("/a", new byte[300_000]);
    List<String> heard = new ArrayList<>();

    downloads.save(
        URI.create(server.url("/a")),
        Optional.empty(),
        folder.resolve("a"),
        1 << 20,
        (received, total) -> heard.add(received + "/" + total));

    assertThat(heard).allMatch(report -> report.endsWith("/300000")).endsWith("300000/300000");
  }

  @Test
  void goesThroughTheEnvironmentsProxy() {
    server.serve("/a", "proxied");
    Downloads proxied = new Downloads(Map.of("http_proxy", server.url("")));

    assertThat(proxied.get(URI.create("http://modules.test/a"), Optional.empty()).body())
        .isEqualTo("proxied");
  }

  @ParameterizedTest
  @CsvSource({
    "a.corp.test,false",
    "corp.test,false",
    "notcorp.test,true",
    "10.1.2.3,false",
    "11.1.2.3,true",
    "localhost,false",
    "127.0.0.1,false"
  })
  void leavesOutTheProxyWhereTheEnvironmentSaysSo(String host, boolean proxied) {
    var environment = Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", "corp.test, 10.0.0.0/8");

    assertThat(Proxies.choose(URI.create("https://" + host), environment).isPresent())
        .isEqualTo(proxied);
  }
}
