package dev.sutler.subscribers.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The receiver's name is known only to the proxy, which is on loopback, as the receiver is. */
class HttpTargetTest {
  private static final HttpMessage MESSAGE = new HttpMessage(List.of(), "{}", Map::of);
  private static final char[] PASSWORD = "password".toCharArray();

  @TempDir static Path folder;
  private static HttpsServer receiver;
  private static String authority;

  @BeforeAll
  static void serve() throws Exception {
    Path store = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String options =
        "-genkeypair -alias hook -keyalg EC -dname CN=hook -ext san=dns:hook.test,ip:127.0.0.1 -storepass password";
    List<String> command = new ArrayList<>(List.of(keytool, "-keystore", store.toString()));
    command.addAll(List.of(options.split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD);
    String pem = Base64.getMimeEncoder().encodeToString(keys.getCertificate("hook").getEncoded());
    authority =
        Files.writeString(
                folder.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\n" + pem + "\n-----END CERTIFICATE-----\n")
            .toString();
    receiver = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    receiver.setHttpsConfigurator(
        new HttpsConfigurator(SSLContexts.custom().loadKeyMaterial(keys, PASSWORD).build()));
    receiver.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    receiver.start();
  }

  @AfterAll
  static void stop() {
    receiver.stop(0);
  }

  @Test
  void trustsTheAuthoritiesThatTheEnvironmentNames() throws Exception {
    String url = "https://127.0.0.1:" + receiver.getAddress().getPort();

    assertThat(HttpTarget.at(url, Map.of()).post(MESSAGE).description()).contains("SSL");
    assertThat(HttpTarget.at(url, Map.of("SSL_CERT_FILE", authority)).post(MESSAGE).kind())
        .isEqualTo(PostOutcome.Kind.TAKEN);
  }

  @Test
  void tunnelsThroughTheProxyWhoseRefusalIsAnOutage() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (ServerSocket proxy = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      HttpTarget target =
          HttpTarget.at(
              "https://hook.test/",
              Map.of(
                  "SSL_CERT_FILE", authority, "HTTPS_PROXY", "127.0.0.1:" + proxy.getLocalPort()));

      Future<PostOutcome> refused = threads.submit(() -> target.post(MESSAGE));
      answer(proxy, "403 Forbidden\r\nContent-Length: 0\r\nConnection: close").close();
      assertThat(refused.get().kind()).isEqualTo(PostOutcome.Kind.UNAVAILABLE);

      Future<PostOutcome> taken = threads.submit(() -> target.post(MESSAGE));
      try (Socket client = answer(proxy, "200 OK");
          Socket server = new Socket("127.0.0.1", receiver.getAddress().getPort())) {

        threads.submit(() -> client.getInputStream().transferTo(server.getOutputStream()));

        threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
        assertThat(taken.get().kind()).isEqualTo(PostOutcome.Kind.TAKEN);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static Socket answer(ServerSocket proxy, String status) throws IOException {
    proxy.setSoTimeout(30_000);
    Socket client = proxy.accept();
    List<String> head =
        new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
            .lines()
            .takeWhile(line -> !line.isEmpty())
            .toList();
    assertThat(head.get(0)).startsWith("CONNECT hook.test:443 ");
    client.getOutputStream().write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(UTF_8));
    return client;
  }
}
