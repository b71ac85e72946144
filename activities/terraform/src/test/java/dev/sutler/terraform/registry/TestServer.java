package dev.sutler.terraform.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** A web server on loopback, which answers as it is told and remembers what it was asked. */
public final class TestServer implements AutoCloseable {
  private final HttpServer server;
  private final Map<String, HttpHandler> answers = new ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();

  public TestServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              (exchange.getRequestURI()
                      + " "
                      + requireNonNullElse(
                          exchange.getRequestHeaders().getFirst("Authorization"), ""))
                  .strip());
          answers
              .getOrDefault(
                  exchange.getRequestURI().getPath(), missing -> send(missing, 404, new byte[0]))
              .handle(exchange);
        });
    server.start();
  }

  /** A tar archive of names and contents in turn. A content "->TARGET" makes a link. */
  public static byte[] tar(String... entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (int i = 0; i < entries.length; i += 2) {
        boolean link = entries[i + 1].startsWith("->");
        byte[] content = link ? new byte[0] : entries[i + 1].getBytes(UTF_8);
        TarArchiveEntry entry =
            new TarArchiveEntry(
                entries[i], link ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL, true);
        entry.setLinkName(link ? entries[i + 1].substring(2) : "");
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  /** Each request's target, and its Authorization header if it had one. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  public void serve(String path, byte[] body) {
    answers.put(path, exchange -> send(exchange, 200, body));
  }

  public void serve(String path, String body) {
    serve(path, body.getBytes(UTF_8));
  }

  public void answer(String path, int status, String header, String value) {
    answers.put(
        path,
        exchange -> {
          exchange.getResponseHeaders().add(header, value);
          send(exchange, status, new byte[0]);
        });
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
