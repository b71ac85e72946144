package dev.sutler.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Faults that a worker does not make on demand. The worker's tests try the client on a real one.
 */
class SutlerApiClientTest {

  private static final String TOKEN = "open-sesame";
  private static final Decision YES = new Decision(null, null, "digest");

  private final Queue<HttpHandler> answers = new ConcurrentLinkedQueue<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String url;
  private SutlerApiClient client;

  @BeforeEach
  void startTheServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String after = exchange.getRequestHeaders().getFirst("Last-Event-ID");
          requests.add(exchange.getRequestURI() + (after == null ? "" : " after " + after));
          answers.remove().handle(exchange);
        });
    server.start();
    url = "http://127.0.0.1:" + server.getAddress().getPort();
    client = SutlerApiClient.create(url + "/", TOKEN + "\n");
  }

  @AfterEach
  void stopTheServer() {
    server.stop(0);
  }

  @Test
  void neverLetsTheTokenGoAstray() {
    for (String wrong :
        List.of(
            "http://sutler.invalid",
            "http://127.0.0.1.invalid",
            "http://192.0.2.1",
            "http://[2001:db8::1]",
            "https://ann:" + TOKEN + "@sutler.invalid",
            TOKEN)) {
      assertThatThrownBy(() -> SutlerApiClient.builder(wrong, TOKEN))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageNotContaining(TOKEN);
    }
    assertThatThrownBy(() -> SutlerApiClient.builder(url, TOKEN + "\r\nHost: other"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining(TOKEN);
    assertThat(List.of("http://localhost:1", "http://[::1]:1", "https://sutler.invalid/base"))
        .allMatch(fine -> SutlerApiClient.create(fine, TOKEN).toString().endsWith(fine));

    answers.add(
        exchange -> {
          exchange.getResponseHeaders().add("Location", url + "/elsewhere");
          answer(307, "You sent " + TOKEN).handle(exchange);
        });
    assertThatThrownBy(client.run("a/../b c?")::status)
        .isInstanceOf(ApiFailedException.class)
        .hasMessageContaining("Redirects are not followed")
        .hasMessageNotContaining(TOKEN);
    assertThat(requests).containsExactly("/v1/runs/a%2F..%2Fb%20c%3F");
    assertThat(client + " " + client.run("1")).doesNotContain(TOKEN);
  }

  @Test
  void startsARunThoughTheServerIsBusyAndThenDropsTheConnection() {
    answers.addAll(List.of(problem(429), HttpExchange::close, answer(200, "{}")));

    client.start(RunKind.APPLY, "1", RunRequest.forStack("web").build());

    assertThat(requests).containsExactly("/v1/runs/1", "/v1/runs/1", "/v1/runs/1");
  }

  @Test
  void doesNotCallAnApprovalRefusedThatMayHaveBeenTaken() {
    answers.addAll(List.of(problem(503), problem(409), problem(409)));

    assertThatThrownBy(() -> client.run("1").approve(YES))
        .isInstanceOf(ApiFailedException.class)
        .hasMessageContaining("may have taken effect");
    assertThatThrownBy(() -> client.run("1").approve(YES))
        .isInstanceOfSatisfying(
            RefusedException.class, e -> assertThat(e.httpStatus()).hasValue(409));
  }

  @Test
  void repeatsAnApprovalUnderItsOwnKey() {
    List<String> keys = new CopyOnWriteArrayList<>();
    answers.add(problem(403));
    for (HttpHandler next : List.of(problem(503), answer(200, "{}"), answer(200, "{}"))) {
      answers.add(
          exchange -> {
            keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
            next.handle(exchange);
          });
    }

    client.run("1").approve(new Decision(null, null, null));
    client.run("1").approve(YES);

    assertThat(keys).hasSize(3).doesNotContainNull();
    assertThat(keys.get(1)).isEqualTo(keys.get(0)).isNotEqualTo(keys.get(2));
  }

  @Test
  void givesUpOnAFailureALongWaitAndASilentServer() {
    answers.add(problem(500));
    answers.add(
        exchange -> {
          exchange.getResponseHeaders().add("Retry-After", "3600");
          problem(429).handle(exchange);
        });
    for (int status : List.of(500, 429)) {
      assertThatThrownBy(client::stacks)
          .isInstanceOfSatisfying(
              ApiFailedException.class, e -> assertThat(e.httpStatus()).hasValue(status));
    }

    answers.add(exchange -> exchange.sendResponseHeaders(200, 10));
    var hasty = SutlerApiClient.builder(url, TOKEN).retryFor(Duration.ofMillis(1)).build();
    assertThatThrownBy(hasty::stacks)
        .isInstanceOf(ApiFailedException.class)
        .hasCauseInstanceOf(HttpTimeoutException.class);
  }

  @Test
  void readsEveryPage() {
    answers.add(answer(200, "{\"items\": [{\"name\": \"a\"}], \"next\": \"a+\"}"));
    answers.add(answer(200, "{\"items\": [], \"next\": \"b\"}"));
    answers.add(answer(200, "{\"items\": [{\"name\": \"c\"}]}"));

    assertThat(client.catalog()).containsExactly("a", "c");
    assertThat(requests)
        .containsExactly("/v1/catalog", "/v1/catalog?after=a%2B", "/v1/catalog?after=b");
  }

  @Test
  void followsALogAcrossAStopInTheMiddleOfAnEvent() {
    answers.add(
        answer(
            200, ": alive\n\nevent: log\nid: 1\ndata:  one\ndata:\n\nevent: log\nid: 2\ndata: tw"));
    answers.add(
        answer(
            200, "event: log\nid: 2\ndata: two\n\nevent: end\ndata: {\"status\":\"failed\"}\n\n"));
    List<String> lines = new ArrayList<>();

    assertThat(client.run("1").followLog(lines::add)).isEqualTo(RunStatus.FAILED);

    assertThat(lines).containsExactly(" one", "", "two");
    assertThat(requests).containsExactly("/v1/runs/1/log", "/v1/runs/1/log after 1");
  }

  @Test
  void readsALogAcrossADroppedConnection() {
    byte[] log = "größer\n".getBytes(UTF_8);
    answers.add(
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(log, 0, 3);
          exchange.getResponseBody().flush();
          throw new IOException("Drops the connection.");
        });
    answers.add(
        exchange -> {
          int offset = Integer.parseInt(exchange.getRequestURI().getQuery().replace("offset=", ""));
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(log, offset, log.length - offset);
          exchange.close();
        });

    assertThat(client.run("1").log()).isEqualTo("größer\n");
  }

  @Test
  void anInterruptEndsFollowing() {
    answers.add(answer(200, "event: log\nid: 1\ndata: one\n\n"));

    assertThatThrownBy(() -> client.run("1").followLog(line -> Thread.currentThread().interrupt()))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  private static HttpHandler problem(int status) {
    return answer(
        status,
        """
        {"title": "No", "status": %d, "detail": "Not now.", "reason": "failed", "diagnostics": []}
        """
            .formatted(status));
  }

  private static HttpHandler answer(int status, String body) {
    return exchange -> {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
      exchange.close();
    };
  }
}
