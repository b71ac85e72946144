package dev.sutler.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.schemas.Role;
import dev.sutler.server.api.http.ApiLimits;
import dev.sutler.server.settings.ApiSettings;
import dev.sutler.server.settings.SettingsException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sizes, rates and TLS. */
@Timeout(120)
class ApiServerTest {
  private static ApiWorker worker;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    worker = new ApiWorker(folder);
  }

  @AfterAll
  static void stop() {
    worker.close();
  }

  @Test
  void aTokenIsHeldToItsRateAndBadLoginsLockNobodyOut() {
    ApiLimits usual = ApiLimits.DEFAULT;
    ApiLimits.Rate slow = new ApiLimits.Rate(1, 3);
    try (ApiServer api =
        worker.anotherApi(
            null,
            new ApiLimits(
                slow, slow, 1, 1, usual.idle(), usual.tokenRecheck(), usual.keepAlive()))) {
      ApiUser busy = worker.at(api, worker.user("busy", "*", Role.READ));
      for (ApiUser user : List.of(busy, busy.with("wrong"))) {
        assertThat(user.get("token").statusCode()).isEqualTo(user == busy ? 200 : 401);
        HttpResponse<String> refused =
            Stream.generate(() -> user.get("token"))
                .limit(200)
                .filter(answer -> answer.statusCode() == 429)
                .findFirst()
                .orElseThrow();
        assertThat(refused.headers().firstValue("Retry-After")).hasValue("1");
      }

      worker.at(api, worker.admin).expect(200, "GET token", "");
    }
  }

  @Test
  void aLargeBodyIsRefusedUnread() throws IOException {
    String reader = worker.token("reader", "*", Role.READ);

    assertThat(answerToHeaders("PUT /v1/runs/x", worker.admin.secret(), ApiLimits.BODY_BYTES + 1))
        .startsWith("HTTP/1.1 413");
    assertThat(answerToHeaders("PUT /v1/stacks/x/state", reader, 20 << 20))
        .startsWith("HTTP/1.1 403");
    assertThat(answerToHeaders("POST /v1/cli/runs/upload", reader, 20 << 20))
        .startsWith("HTTP/1.1 403");
  }

  @Test
  void aBodyOfNoStatedLengthIsLimitedToo() {
    HttpRequest.BodyPublisher body =
        HttpRequest.BodyPublishers.fromPublisher(
            HttpRequest.BodyPublishers.ofString(" ".repeat(ApiLimits.BODY_BYTES + 1)));

    assertThat(worker.admin.send(worker.admin.request("PUT runs/x", "").PUT(body)).statusCode())
        .isEqualTo(413);
  }

  @Test
  void refusesToServeOtherMachinesInClear() {
    Server jetty = new Server();
    InetSocketAddress everywhere = InetSocketAddress.createUnresolved("0.0.0.0", 8700);

    assertThatThrownBy(
            () ->
                ApiConnector.create(
                    jetty, new ApiSettings(everywhere, null, false), ApiLimits.DEFAULT))
        .isInstanceOf(SettingsException.class)
        .hasMessageContainingAll(ApiSettings.CERTIFICATE, ApiSettings.ALLOW_PLAINTEXT);
    assertThat(
            ApiConnector.create(jetty, new ApiSettings(everywhere, null, true), ApiLimits.DEFAULT)
                .getHost())
        .isEqualTo("0.0.0.0");
  }

  @Test
  void servesTlsFromPemFilesThatBelongTogether(@TempDir Path folder) throws Exception {
    ApiSettings.Tls rsa = certificate(folder, "RSA");
    ApiSettings.Tls elliptic = certificate(folder, "EC");
    for (ApiSettings.Tls files : List.of(rsa, elliptic)) {
      try (ApiServer api = worker.anotherApi(files, ApiLimits.DEFAULT)) {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(PemKeyStore.read(files));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        ApiUser user =
            new ApiUser(
                HttpClient.newBuilder().sslContext(context).build(),
                "https://localhost:" + api.port(),
                worker.admin.secret());

        assertThat(user.json("token").get("name").asText()).isEqualTo("admin");
      }
    }

    assertThatThrownBy(
            () -> PemKeyStore.read(new ApiSettings.Tls(rsa.certificate(), elliptic.key())))
        .hasMessageContaining("do not go together");
    assertThatThrownBy(() -> PemKeyStore.read(new ApiSettings.Tls(rsa.key(), rsa.key())))
        .hasMessageStartingWith(ApiSettings.CERTIFICATE);
    assertThatThrownBy(
            () -> PemKeyStore.read(new ApiSettings.Tls(rsa.certificate(), rsa.certificate())))
        .hasMessageStartingWith(ApiSettings.KEY);
  }

  private static String answerToHeaders(String operation, String secret, int length)
      throws IOException {
    try (Socket socket = new Socket("127.0.0.1", URI.create(worker.admin.url()).getPort())) {
      socket
          .getOutputStream()
          .write(
              "%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
                  .formatted(operation, secret, length)
                  .getBytes(UTF_8));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }
  }

  /** The RSA key is in OpenSSL's older form, and the other in PKCS #8. */
  private static ApiSettings.Tls certificate(Path folder, String algorithm) throws Exception {
    boolean rsa = algorithm.equals("RSA");
    KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
    generator.initialize(rsa ? 2048 : 256);
    KeyPair pair = generator.generateKeyPair();
    X500Name name = new X500Name("CN=localhost");
    Instant now = Instant.now();
    var builder =
        new JcaX509v3CertificateBuilder(
            name,
            BigInteger.ONE,
            Date.from(now.minusSeconds(60)),
            Date.from(now.plusSeconds(3600)),
            name,
            pair.getPublic());
    return new ApiSettings.Tls(
        pem(
            folder.resolve(algorithm + ".crt"),
            builder.build(
                new JcaContentSignerBuilder(rsa ? "SHA256withRSA" : "SHA256withECDSA")
                    .build(pair.getPrivate()))),
        pem(
            folder.resolve(algorithm + ".key"),
            rsa ? pair.getPrivate() : new JcaPKCS8Generator(pair.getPrivate(), null)));
  }

  private static Path pem(Path file, Object content) throws IOException {
    try (JcaPEMWriter writer = new JcaPEMWriter(Files.newBufferedWriter(file))) {
      writer.writeObject(content);
    }
    return file;
  }
}
