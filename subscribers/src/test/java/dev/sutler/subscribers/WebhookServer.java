package dev.sutler.subscribers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.sutler.subscribers.http.HttpTarget;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntBiFunction;

/** An HTTP server on loopback. It asks for two seconds with a 429, and hangs up for status 0. */
public final class WebhookServer implements AutoCloseable {
  public record Post(String body, Map<String, List<String>> headers, int status, Instant time) {}

  public final List<Post> posts = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  /** Answers with a status for the number of earlier posts and the body. */
  public WebhookServer(ToIntBiFunction<Integer, String> answer) throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          int status = answer.applyAsInt(posts.size(), body);
          posts.add(new Post(body, exchange.getRequestHeaders(), status, Instant.now()));
          if (status == 429) {
            exchange.getResponseHeaders().add("Retry-After", "2");
          }
          if (status != 0) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(exchange.getRequestURI().toString().getBytes(UTF_8));
          }
          exchange.close();
        });
    server.start();
  }

  public HttpTarget target() {
    return HttpTarget.at(
        "http://127.0.0.1:" + server.getAddress().getPort() + "/secret-path", Map.of());
  }

  public List<String> taken() {
    return posts.stream().filter(post -> post.status() == 200).map(Post::body).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
