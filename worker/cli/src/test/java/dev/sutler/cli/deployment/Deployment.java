package dev.sutler.cli.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sutler.cli.Main;
import dev.sutler.schemas.Json;
import dev.sutler.server.local.TemporalTestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A worker and commands, each a process of its own. Their Temporal is the one on the loopback port
 * SUTLER_TEST_TEMPORAL_PORT, or else the SDK's test server.
 */
final class Deployment implements AutoCloseable {
  static final Duration LIMIT = Duration.ofMinutes(3);

  final Map<String, String> environment = new HashMap<>();
  private final TemporalTestServer testServer = new TemporalTestServer(0);
  private final List<Process> processes = new ArrayList<>();
  private final Path folder;
  private final String httpAddress;
  private final String apiAddress;

  Deployment(Path folder) throws IOException {
    this.folder = folder;
    try (ServerSocket http = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        ServerSocket api = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      httpAddress = "127.0.0.1:" + http.getLocalPort();
      apiAddress = "127.0.0.1:" + api.getLocalPort();
    }
    environment.put("PATH", "/usr/bin:/bin");
    environment.put("SUTLER_HOME", folder.resolve("home").toString());
    environment.put("SUTLER_STACK", "web");
    environment.put("SUTLER_HTTP_ADDRESS", httpAddress);
    environment.put("TEMPORAL_ADDRESS", "127.0.0.1:" + temporalPort());
  }

  int temporalPort() {
    String own = testServer.address().substring(testServer.address().indexOf(':') + 1);
    return Integer.parseInt(System.getenv().getOrDefault("SUTLER_TEST_TEMPORAL_PORT", own));
  }

  Process startWorker() throws IOException {
    Process worker = start(folder.resolve("worker.log"), "worker");
    await().atMost(LIMIT).until(() -> !worker.isAlive() || workerLog().contains("ready"));
    assertThat(worker.isAlive()).as(workerLog()).isTrue();
    return worker;
  }

  Process startWorkerWithApi() throws IOException {
    environment.put("SUTLER_API_ADDRESS", apiAddress);
    return startWorker();
  }

  String apiUrl() {
    return "http://" + apiAddress;
  }

  /** Makes a token, and gives its secret. */
  String token(String nameAndFlags) throws IOException, InterruptedException {
    return Json.newMapper()
        .readTree(run(0, "token create -json " + nameAndFlags))
        .required("secret")
        .asText();
  }

  /** Leaves later commands only the API's URL and this token. */
  void becomeLaptop(String token) {
    environment.keySet().retainAll(List.of("PATH", "SUTLER_STACK"));
    environment.put("SUTLER_HOME", folder.resolve("laptop").toString());
    environment.put("SUTLER_URL", apiUrl());
    environment.put("SUTLER_TOKEN", token);
  }

  String workerLog() throws IOException {
    return Files.readString(folder.resolve("worker.log"));
  }

  void configure(String text) throws IOException {
    Files.writeString(configuration().resolve("main.tf"), text);
  }

  /** What a command prints, which must end with this status. */
  String run(int status, String line) throws IOException, InterruptedException {
    Path output = folder.resolve("command.log");
    Process command = start(output, line);
    boolean ended = command.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS);
    String printed = Files.readString(output);
    assertThat(ended).as(printed).isTrue();
    assertThat(command.exitValue()).as(printed).isEqualTo(status);
    return printed;
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create("http://" + httpAddress + path))
                .timeout(LIMIT)
                .build(),
            HttpResponse.BodyHandlers.ofString());
  }

  /** Waits until the worker's answer at the path holds all these. */
  void awaitAnswer(String path, String... texts) {
    await().atMost(LIMIT).untilAsserted(() -> assertThat(get(path).body()).contains(texts));
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
    testServer.close();
  }

  private Path configuration() throws IOException {
    return Files.createDirectories(folder.resolve("configuration"));
  }

  private Process start(Path output, String line) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(line.split(" ")));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(configuration().toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    processes.add(process);
    return process;
  }
}
