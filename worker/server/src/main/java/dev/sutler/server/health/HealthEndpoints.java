package dev.sutler.server.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * The HTTP server. It asks for no credentials, so it names components and never quotes their
 * errors.
 */
final class HealthEndpoints implements AutoCloseable {
  private static final String JSON = "application/json";
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final Supplier<List<String>> down;
  private final Supplier<String> metrics;

  HealthEndpoints(InetSocketAddress address, Supplier<List<String>> down, Supplier<String> metrics)
      throws IOException {
    this.down = down;
    this.metrics = metrics;
    server = HttpServer.create(address, 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = replyTo(exchange.getRequestURI().getPath());
      byte[] body = reply.body().getBytes(UTF_8);
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.getResponseHeaders().set("Content-Type", reply.type());
      exchange.sendResponseHeaders(reply.status(), head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply replyTo(String path) {
    return switch (path) {
      case "/health/live" -> health(List.of());
      case "/health/ready" -> health(down.get());
      case "/metrics" -> new Reply(HttpURLConnection.HTTP_OK, PROMETHEUS, metrics.get());
      default ->
          new Reply(
              HttpURLConnection.HTTP_NOT_FOUND,
              TEXT,
              "Ask for /health/live, /health/ready or /metrics.\n");
    };
  }

  private static Reply health(List<String> components) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    body.put("status", components.isEmpty() ? "up" : "down");
    components.forEach(body.putArray("down")::add);
    int status =
        components.isEmpty() ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE;
    return new Reply(status, JSON, body + "\n");
  }

  private record Reply(int status, String type, String body) {}
}
