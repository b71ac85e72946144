package dev.sutler.provisioner.winrm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sutler.base.step.WinRmConnection;
import dev.sutler.provisioner.transport.BackgroundThreads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An HTTP server on loopback that answers like WinRM, except where a test tells it otherwise. */
final class ScriptedHost implements AutoCloseable {
  static final String PASSWORD = "hunter-2-secret";

  private static final Pattern ACTION = Pattern.compile("/(\\w+)</a:Action>");

  private final HttpServer server;
  private final Map<String, Answer> answers = new ConcurrentHashMap<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final CountDownLatch closing = new CountDownLatch(1);

  /** An operation is the last word of the action, or "greeting" for a request without a body. */
  record Request(String operation, String body, String host, boolean withCredentials) {}

  interface Answer {
    void give(HttpExchange exchange) throws IOException, InterruptedException;
  }

  ScriptedHost(String address) throws IOException {
    on("greeting", unauthorized("Negotiate, Basic realm=\"WSMAN\""));
    on("Create", result("<w:Selector Name='ShellId'>S</w:Selector>"));
    on("Command", result("<r:CommandId>C</r:CommandId>"));
    on("Receive", silence());
    Stream.of("Send", "Signal", "Delete").forEach(operation -> on(operation, result("")));
    server = HttpServer.create(new InetSocketAddress(address, 0), 0);
    server.setExecutor(BackgroundThreads::run);
    server.createContext("/", this::handle);
    server.start();
  }

  /** Gives these answers in turn, and the last one from then on. */
  void on(String operation, Answer... inTurn) {
    AtomicInteger given = new AtomicInteger();
    answers.put(
        operation,
        exchange -> inTurn[Math.min(given.getAndIncrement(), inTurn.length - 1)].give(exchange));
  }

  List<Request> requests(String operation) {
    return requests.stream().filter(request -> request.operation().equals(operation)).toList();
  }

  WinRmConnection connection() {
    return connection(server.getAddress().getHostString(), server.getAddress().getPort(), false);
  }

  static WinRmConnection connection(String host, int port, boolean https) {
    return new WinRmConnection(
        host, port, "admin", PASSWORD, https, false, false, null, Duration.ofSeconds(30), null);
  }

  Answer silence() {
    return exchange -> closing.await();
  }

  static Answer hangUp() {
    return exchange -> {
      throw new IOException("hanging up");
    };
  }

  static Answer unauthorized(String challenge) {
    return exchange -> {
      exchange.getResponseHeaders().add("WWW-Authenticate", challenge);
      exchange.sendResponseHeaders(401, -1);
    };
  }

  static Answer output(byte[] bytes, boolean done) {
    return result(
        "<r:Stream Name='stdout'>%s</r:Stream><r:CommandState State='%s/CommandState/%s'/>"
            .formatted(
                Base64.getEncoder().encodeToString(bytes),
                SoapRequest.SHELL,
                done ? "Done" : "Running"));
  }

  static Answer fault(long code, String reason) {
    return text(
        500,
        envelope(
            """
            <s:Fault><s:Code><s:Subcode><s:Value>w:InternalError</s:Value></s:Subcode></s:Code>
            <s:Reason><s:Text>%s</s:Text></s:Reason><s:Detail><WSManFault Code='%s'
            xmlns='http://schemas.microsoft.com/wbem/wsman/1/wsmanfault'/></s:Detail></s:Fault>
            """
                .formatted(reason, code)));
  }

  static Answer result(String body) {
    return text(200, envelope(body));
  }

  static Answer text(int status, String body) {
    return exchange -> {
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    };
  }

  static String envelope(String body) {
    return "<s:Envelope xmlns:s='%s' xmlns:w='%s' xmlns:r='%s'><s:Body>%s</s:Body></s:Envelope>"
        .formatted(SoapRequest.SOAP, SoapRequest.WSMAN, SoapRequest.SHELL, body);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Matcher action = ACTION.matcher(body);
      String operation = action.find() ? action.group(1) : "greeting";
      requests.add(
          new Request(
              operation,
              body,
              exchange.getRequestHeaders().getFirst("Host"),
              exchange.getRequestHeaders().containsKey("Authorization")));
      Objects.requireNonNull(answers.get(operation)).give(exchange);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closing.countDown();
    server.stop(0);
  }
}
