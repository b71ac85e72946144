package dev.sutler.cli.deployment;

import static dev.sutler.cli.deployment.Deployment.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sutler.base.testing.Installed;
import dev.sutler.base.testing.PostgresServer;
import dev.sutler.cli.deployment.PostgresProxy.Loss;
import dev.sutler.client.RefusedException;
import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.server.settings.Settings;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Worker processes on a PostgreSQL whose answers get lost, and whose clock is not theirs. */
class SharedStoreFaultsTest {

  private static final String ENDING = "ending = ";

  private static String postgres;
  private static Process server;
  private static int port;

  private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
  @TempDir Path folder;
  private PostgresProxy proxy;
  private Deployment deployment;
  private WorkflowServiceStubs temporal;

  /**
   * The real server, as the SDK's test server does not time out a retry that waits in its queue.
   */
  @BeforeAll
  static void startTemporal() throws IOException {
    Path program = Installed.program("temporal").orElseGet(() -> abort("put temporal on PATH"));
    postgres = PostgresServer.sharedUrl();
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "server",
                "start-dev",
                "--headless",
                "--ip=127.0.0.1",
                "--port=" + port));
    Stream.of("Stack", "Phase", "Actor", "CorrelationId")
        .forEach(name -> command.add("--search-attribute=Sutler" + name + "=Keyword"));
    server = new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
    assertThat(server.inputReader().lines().anyMatch(line -> line.contains("Server: "))).isTrue();
  }

  @AfterAll
  static void stopTemporal() {
    if (server != null) {
      server.destroyForcibly();
    }
  }

  @BeforeEach
  void deploy() throws IOException, SQLException {
    sql("CREATE SCHEMA " + schema);
    proxy = new PostgresProxy(postgres);
    deployment = new Deployment(folder);
    Path key = folder.resolve("key");
    Files.writeString(key, Base64.getEncoder().encodeToString(SecureRandom.getSeed(32)));
    deployment.environment.putAll(
        Map.of(
            "SUTLER_DATABASE_URL",
            proxy.url() + "&currentSchema=" + schema,
            "TEMPORAL_ADDRESS",
            "127.0.0.1:" + port,
            "SUTLER_KEY_FILE",
            key.toString(),
            "SUTLER_CATALOG",
            folder.resolve("catalog").toString()));
    temporal = Settings.read(deployment.environment).connectToTemporal();
  }

  @AfterEach
  void stop() throws IOException, SQLException {
    temporal.shutdownNow();
    deployment.close();
    proxy.close();
    sql("DROP SCHEMA " + schema + " CASCADE");
  }

  @Test
  void noLostAnswerToACommitFailsARunOrRepeatsAnything() throws Exception {
    Path plugins = Installed.mirrorWith("registry.terraform.io/hashicorp/null");
    Path mirror = folder.resolve("cli.tfrc");
    Files.writeString(
        mirror,
        "provider_installation {\n filesystem_mirror {\n path = \"%s\"\n }\n}\n"
            .formatted(plugins));
    deployment.environment.put("TF_CLI_CONFIG_FILE", mirror.toString());
    offer("null_resource", "command = \"echo ran >> %s/ran\"".formatted(folder));
    deployment.startWorker();

    for (Loss loss : List.of(Loss.ANSWER, Loss.LATE_COMMIT)) {
      String stack = "web-" + loss.ordinal();
      proxy.lose(
          loss,
          List.of(
              "INSERT INTO runs",
              "SET fence",
              "SET plan_digest",
              "SET phase = $1 WHERE",
              "SET decision",
              "INSERT INTO operations",
              "INSERT INTO attempts",
              ENDING));
      RunHandle run = start(stack, Approval.ALWAYS);
      await()
          .atMost(LIMIT)
          .ignoreException(RefusedException.class)
          .untilAsserted(() -> run.approve(new Decision("ada", null, null)));

      assertThat(run.await(LIMIT).added()).isOne();
      assertThat(proxy.awaited()).isEmpty();
      // Of the run: started, approval requested, completed. Of the instance and its step: two each.
      assertThat(sql("SELECT count(*) FROM outbox WHERE stack = '" + stack + "'")).isEqualTo(7);
      assertThat(deployment.run(0, "logs -stack=" + stack)).containsOnlyOnce("Plan: 1 to add");
    }
    assertThat(folder.resolve("ran")).hasContent("ran\nran");
  }

  @Test
  void aWorkflowEndsThoughItsWorkerNeverHeardThatItsRunHad() throws Exception {
    offer("terraform_data", "command = \"true\"");
    Process worker = deployment.startWorker();
    proxy.lose(Loss.OUTAGE, List.of(ENDING));
    RunHandle run = start("web", Approval.NEVER);
    await().atMost(LIMIT).until(proxy::isDown);
    await().atMost(LIMIT).until(() -> sql("SELECT count(ended_at) FROM runs") == 1);

    worker.destroyForcibly().waitFor();
    proxy.mend();
    deployment.startWorker();

    assertThat(run.await(LIMIT).added()).isOne();
  }

  @Test
  void aRunPassesWholeFromAWorkerWhoseClockIsADaySlow() throws Exception {
    Optional<Path> faketime =
        Stream.ofNullable(new File("/usr/lib").listFiles())
            .flatMap(Stream::of)
            .map(architecture -> architecture.toPath().resolve("faketime/libfaketimeMT.so.1"))
            .filter(Files::exists)
            .findFirst();
    assumeTrue(faketime.isPresent(), "install faketime");
    offer(
        "terraform_data",
        "timeout = \"1h\"\ncommand = \"cd %s; echo ran >> ran; until test -e go || ! test -e ran; do sleep 0.05; done\""
            .formatted(folder));
    deployment.environment.putAll(
        Map.of(
            "LD_PRELOAD", faketime.get().toString(),
            "FAKETIME", "-1d",
            "FAKETIME_DONT_FAKE_MONOTONIC", "1",
            "FAKETIME_FORCE_MONOTONIC_FIX", "0"));
    Process slow = deployment.startWorker();
    start(RunKind.PLAN, "other", Approval.NEVER).await(LIMIT);
    String recently = " / 1000) > now() - interval '1 hour'";
    assertThat(sql("SELECT count(*) FROM runs WHERE to_timestamp(ended_at" + recently))
        .as("the end from which the retention counts")
        .isOne();
    assertThat(sql("SELECT count(*) FROM run_documents WHERE to_timestamp(stored_at" + recently))
        .isPositive();

    RunHandle run = start("web", Approval.NEVER);
    await().atMost(LIMIT).until(() -> Files.exists(folder.resolve("ran")));
    String leaseOfTheRun =
        "SELECT count(*) FROM leases JOIN runs ON name = task_queue WHERE ended_at IS NULL AND to_timestamp(expires_at / 1000) > now() - interval '1 hour'";
    assertThat(sql(leaseOfTheRun)).isOne();

    slow.destroy();
    slow.waitFor();
    assertThat(sql(leaseOfTheRun))
        .as("the lease that is kept for the local command's disk")
        .isOne();
    deployment.environment.remove("LD_PRELOAD");
    deployment.startWorker();
    Files.createFile(folder.resolve("go"));

    assertThat(run.await(LIMIT).added()).isOne();
    assertThat(folder.resolve("ran")).hasContent("ran");
  }

  private void offer(String type, String localExec) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("catalog/machine")).resolve("main.tf"),
        "resource \"%s\" \"vm\" {\nprovisioner \"local-exec\" {\n%s\n}\n}\n"
            .formatted(type, localExec));
  }

  private RunHandle start(String stack, Approval approval) {
    return start(RunKind.APPLY, stack, approval);
  }

  private RunHandle start(RunKind kind, String stack, Approval approval) {
    RunRequest request =
        RunRequest.forStack(stack).source(new Source.Catalog("machine")).approval(approval).build();
    return new SutlerClient(temporal, "default").start(kind, schema + stack, request);
  }

  /** Runs the statement, and gives the number that it selects, if any. */
  private long sql(String statement) throws SQLException {
    try (var connection = DriverManager.getConnection(postgres + "&currentSchema=" + schema);
        var query = connection.createStatement()) {
      if (!query.execute(statement)) {
        return 0;
      }
      ResultSet rows = query.getResultSet();
      rows.next();
      return rows.getLong(1);
    }
  }
}
