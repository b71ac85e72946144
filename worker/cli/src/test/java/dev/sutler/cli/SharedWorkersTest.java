package dev.sutler.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.testing.PostgresServer;
import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.Json;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.server.Stores;
import dev.sutler.server.local.TestHome;
import dev.sutler.server.settings.Settings;
import dev.sutler.terraform.sandbox.Sandbox;
import dev.sutler.terraform.sandbox.Sandboxes;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two worker processes on one PostgreSQL: the local stack's, and another with a disk of its own.
 */
class SharedWorkersTest {

  private static final String SCHEMA = "test_" + UUID.randomUUID().toString().replace("-", "");
  private static final Duration LIMIT = Duration.ofMinutes(5);
  private static final int STACKS = 50;

  private static final String MACHINE =
      """
      variable "name" {}
      variable "port" {}
      variable "key" {}

      resource "terraform_data" "vm" {
        connection {
          host        = "127.0.0.1"
          port        = var.port
          user        = "sandbox"
          private_key = var.key
        }
        provisioner "local-exec" { command = "echo written by a step > note" }
        provisioner "remote-exec" { inline = ["echo one >> ${var.name}.log"] }
        provisioner "remote-exec" {
          inline = ["echo two >> ${var.name}.log", "touch ${var.name}.waits", "until test -e go; do sleep 1; done"]
        }
        provisioner "file" {
          source      = "note"
          destination = "${var.name}.note"
        }
        provisioner "remote-exec" { inline = ["cat ${var.name}.note >> ${var.name}.log"] }
      }
      """;

  @TempDir static Path folder;
  private static PostgresServer ownServer;
  private static String postgres;
  private static TestHome home;
  private static User operator;
  private static Map<String, String> shared;

  @BeforeAll
  static void startServers() throws Exception {
    ownServer = PostgresServer.ifInstalled().orElse(null);
    postgres = ownServer == null ? PostgresServer.sharedUrl() : ownServer.url();
    execute("CREATE SCHEMA " + SCHEMA);
    home = new TestHome(folder);
    operator = new User(folder, home.environment());
    operator.write("key", Base64.getEncoder().encodeToString(SecureRandom.getSeed(32)));
    Path settings = home.home().root().resolve("settings.env");
    Files.writeString(
        settings,
        """
        SUTLER_DATABASE_URL=%s&currentSchema=%s
        SUTLER_KEY_FILE=%s/key
        SUTLER_CATALOG=%3$s/catalog
        SUTLER_SECRETS=%3$s/secrets
        SUTLER_MINIMUM_APPROVAL=prod-*=always,billing=always
        """
            .formatted(postgres, SCHEMA, folder));
    assertThat(operator.run("dev up").status()).isZero();
    JsonNode servers = Json.newMapper().readTree(operator.run("dev status -json").out());
    shared = new HashMap<>(home.environment());
    shared.put(Settings.CONFIG, settings.toString());
    shared.put(Settings.TEMPORAL_ADDRESS, servers.at("/temporal/address").asText());
    shared.put(Settings.KAFKA_BOOTSTRAP_SERVERS, servers.at("/kafka/address").asText());
  }

  @AfterAll
  static void stopServers() throws IOException, SQLException {
    if (home != null) {
      home.close();
    }
    if (ownServer != null) {
      ownServer.close();
    } else if (home != null) {
      execute("DROP SCHEMA " + SCHEMA + " CASCADE");
    }
  }

  @Test
  void aDatabaseThatCrashesDuringAStepLosesAndRepeatsNothing() throws IOException {
    assumeTrue(ownServer != null, "install PostgreSQL, to have one to crash");
    User user = new User(folder.resolve("outage"), home.environment());
    user.write(
        "main.tf",
        """
        resource "terraform_data" "vm" {
          provisioner "local-exec" {
            command = "echo one >> ran; seq 100; until test -e go; do sleep 0.05; done; seq 101 5000; touch printed"
          }
          provisioner "local-exec" { command = "echo two >> ran; echo 5001" }
        }
        """);
    User.Running apply =
        user.start(InputStream.nullInputStream(), "apply -auto-approve").awaitText("): 100\n");

    ownServer.crash();
    try {
      user.write("go", "");
      await().atMost(LIMIT).until(() -> Files.exists(user.folder.resolve("printed")));
      apply.awaitText("The store is not available");
      assertThat(user.run("status").err()).startsWith("Error: The store is not available");
      assertThat(user.folder.resolve("ran")).hasContent("one");
    } finally {
      ownServer.start();
    }

    User.Ended ended = apply.finish();
    assertThat(ended.status()).as(ended.err()).isZero();
    assertThat(user.folder.resolve("ran")).hasContent("one\ntwo");
    assertThat(
            ended.out().lines().filter(line -> line.startsWith("terraform_data.vm (local-exec): ")))
        .map(line -> Integer.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
        .isEqualTo(IntStream.rangeClosed(1, 5001).boxed().toList());
    assertThat(user.run("events").out().lines())
        .map(line -> line.replaceFirst("\\S+ +(\\d+) +sutler.(\\S+).*", "$1 $2"))
        .containsExactly(
            "1 run.started",
            "2 resource.created",
            "3 step.started",
            "4 step.succeeded",
            "5 step.started",
            "6 step.succeeded",
            "7 resource.provisioned",
            "8 run.completed");
  }

  @Test
  void whenOneWorkerDiesForGoodTheOtherFinishesItsRunsAndRepeatsNoStep() throws Exception {
    Sandboxes sandboxes = new Sandboxes(folder.resolve("sandboxes"));
    Sandbox host = sandboxes.start("host");
    Path hostHome = host.home();
    operator.write("catalog/machine/main.tf", MACHINE);
    operator.write("secrets/host-key", host.privateKey());
    Process second = startWorker("second");
    WorkflowServiceStubs temporal = Settings.read(shared).connectToTemporal();
    try (Store store = Stores.open(Settings.read(shared))) {
      List<String> names =
          IntStream.range(0, STACKS).mapToObj(number -> "fleet-" + number).toList();
      List<RunHandle> runs = startAll(new SutlerClient(temporal, "default"), names, host);
      await()
          .atMost(LIMIT)
          .until(
              () ->
                  names.stream().allMatch(name -> Files.exists(hostHome.resolve(name + ".waits"))));
      Set<String> queues = store.read(tables -> tables.runs().openTaskQueues());
      assertThat(queues).anyMatch(queue -> queue.contains("@second/"));

      second.destroyForcibly().waitFor();
      Files.createFile(hostHome.resolve("go"));

      for (RunHandle run : runs) {
        assertThat(run.await(LIMIT).added()).isOne();
        assertThat(hostHome.resolve(run.id() + ".log")).hasContent("one\ntwo\nwritten by a step\n");
      }
      List<String> state =
          names.stream()
              .flatMap(
                  name ->
                      store
                          .read(tables -> tables.states().state(WorkspaceId.defaultOf(name)))
                          .instances()
                          .stream()
                          .map(instance -> name + " " + instance.id() + " " + instance.status()))
              .toList();
      await()
          .atMost(LIMIT)
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(() -> assertThat(cmdb()).containsExactlyInAnyOrderElementsOf(state));
    } finally {
      second.destroyForcibly();
      temporal.shutdownNow();
      sandboxes.stop("host");
    }
  }

  @Test
  void theCommandLineUploadsItsFolderAndWaitsForTheWorkersMinimumApproval() {
    User user = new User(folder.resolve("laptop"), shared);
    user.environment.put(Settings.HOME, folder.resolve("laptop-home").toString());
    user.environment.put("SUTLER_STACK", "prod-web");
    user.environment.put("ONLY_ON_THE_LAPTOP", "leaked");
    user.write(
        "main.tf",
        "resource \"terraform_data\" \"vm\" {\n provisioner \"local-exec\" { command = \"sh setup.sh\" }\n}");
    user.write("setup.sh", "echo saw $(ls) $(env | grep leaked || echo alone); touch made");
    user.write("large.iso", "");
    user.write(".terraformignore", "*.iso");

    User.Running apply =
        user.start(InputStream.nullInputStream(), "apply -auto-approve")
            .awaitText("sutler approve");
    User.Ended approved = user.run("approve");
    assertThat(approved.status()).as(approved.err()).isZero();

    assertThat(apply.finish().out()).contains("saw main.tf setup.sh alone", "Apply complete!");
    assertThat(user.folder.resolve("made")).doesNotExist();
  }

  @Test
  void aVariableThatTheWorkerLacksIsRefusedUntilItTravelsWithTheRun() {
    User user = new User(folder.resolve("travel"), shared);
    user.environment.putAll(Map.of("SUTLER_STACK", "travel", "DEPLOY_TO", "blue", "OTHER", "x"));
    user.write(
        "main.tf",
        """
        resource "terraform_data" "first" {}
        resource "terraform_data" "vm" {
          provisioner "local-exec" { command = "sh deploy.sh ${terraform_data.first.id}" }
        }
        """);
    user.write("deploy.sh", "echo \"to $DEPLOY_TO, $(env | grep -c ^OTHER=) other\"");

    assertThat(user.run("plan -out=saved").out()).contains("-pass-env=DEPLOY_TO");
    for (String command : List.of("apply -auto-approve", "apply saved")) {
      User.Ended refused = user.run(command);
      assertThat(refused.status()).isOne();
      assertThat(refused.err()).contains("DEPLOY_TO (step 1 of terraform_data.vm)");
    }
    assertThat(user.run("state list").out()).isEmpty();
    assertThat(user.run("apply -pass-env=DEPLOY_TO=blue").err())
        .contains("names of variables")
        .doesNotContain("blue");

    assertThat(user.run("apply -pass-env=DEPLOY_* saved").out())
        .contains("to blue, 0 other", "a copy of your folder", "Apply complete!");
  }

  @Test
  void theMinimumApprovalOfAStackCoversItsWorkspaces() {
    User user = new User(folder.resolve("desk"), shared);
    user.environment.putAll(Map.of("SUTLER_STACK", "billing", "TF_WORKSPACE", "blue"));
    user.write("main.tf", "resource \"terraform_data\" \"vm\" {}");

    User.Running apply =
        user.start(InputStream.nullInputStream(), "apply -auto-approve")
            .awaitText("sutler approve");
    assertThat(user.run("approve -workspace=default").status()).isOne();
    assertThat(user.run("approve").status()).isZero();

    assertThat(apply.finish().out()).contains("billing (workspace blue)", "Apply complete!");
  }

  private static List<RunHandle> startAll(SutlerClient client, List<String> names, Sandbox host) {
    List<CompletableFuture<RunHandle>> starting = new ArrayList<>();
    for (String name : names) {
      RunRequest request =
          RunRequest.forStack(name)
              .source(new Source.Catalog("machine"))
              .variables(Map.of("name", name, "port", host.port()))
              .secrets(Map.of("key", "host-key"))
              .build();
      starting.add(
          CompletableFuture.supplyAsync(
              () -> client.start(RunKind.APPLY, name, request), work -> new Thread(work).start()));
    }
    return starting.stream().map(CompletableFuture::join).toList();
  }

  private static List<String> cmdb() throws IOException {
    return Json.newMapper()
        .readTree(operator.run("inventory -json").out())
        .valueStream()
        .map(
            row ->
                row.get("stack").asText()
                    + " "
                    + row.get("instanceId").asText()
                    + " "
                    + row.get("status").asText())
        .filter(row -> row.startsWith("fleet-"))
        .toList();
  }

  private static Process startWorker(String name) throws IOException {
    Path log = folder.resolve(name + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "worker")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().clear();
    builder.environment().putAll(shared);
    builder
        .environment()
        .putAll(Map.of(Settings.HOME, folder.resolve(name).toString(), Settings.WORKER_NAME, name));
    Process worker = builder.start();
    await()
        .atMost(LIMIT)
        .until(() -> Files.readString(log), text -> text.contains("ready") || !worker.isAlive());
    assertThat(log).content().contains("ready");
    return worker;
  }

  private static void execute(String statement) throws SQLException {
    try (var connection = DriverManager.getConnection(postgres);
        Statement sql = connection.createStatement()) {
      sql.execute(statement);
    }
  }
}
