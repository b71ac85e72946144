package dev.sutler.cli.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A worker as its operator sees it, after a failed run over mTLS, with Kafka away. */
class WorkerTest {
  private static Deployment deployment;
  private static TlsProxy proxy;
  private static String applied;

  @BeforeAll
  static void failARun(@TempDir Path folder) throws Exception {
    deployment = new Deployment(folder);
    proxy = new TlsProxy(deployment.temporalPort(), folder);
    deployment.environment.putAll(proxy.settings());
    deployment.environment.put("SUTLER_LOG_FORMAT", "json");
    // The worker's own HTTP port, where no broker will ever answer.
    deployment.environment.put(
        "SUTLER_KAFKA_BOOTSTRAP_SERVERS", deployment.environment.get("SUTLER_HTTP_ADDRESS"));
    deployment.startWorker();
    deployment.configure(
        """
        resource "terraform_data" "vm" {
          provisioner "local-exec" {
            command = "echo disk is full; exit 3"
          }
        }
        """);
    applied = deployment.run(1, "apply -auto-approve");
  }

  @AfterAll
  static void stop() throws Exception {
    deployment.close();
    proxy.close();
  }

  @Test
  void takesRunsOverMutualTls() {
    assertThat(applied).contains("(local-exec): disk is full");
  }

  @Test
  void isAliveButNotReadyAndNamesWhatIsDown() throws Exception {
    deployment.awaitAnswer("/health/ready", "\"down\":[\"kafka\"]");

    assertThat(deployment.get("/health/ready").statusCode()).isEqualTo(503);
    assertThat(deployment.get("/health/live").statusCode()).isEqualTo(200);
    assertThat(deployment.get("/health").statusCode()).isEqualTo(404);
  }

  @Test
  void countsRunsAndEventsBesideTemporalAndTheJvm() throws Exception {
    deployment.awaitAnswer(
        "/metrics",
        "sutler_runs_open 0.0",
        "sutler_pool_waiting 0.0",
        "temporal_request_total{",
        "jvm_memory_used_bytes{");

    assertThat(deployment.get("/metrics").body())
        .containsPattern("sutler_events_undelivered [1-9]");
  }

  @Test
  void logsAFailedStepAsANoteWithItsRunAndWithoutItsOutput() throws Exception {
    String log = deployment.workerLog();
    List<JsonNode> lines =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(log).readAll();

    assertThat(log).doesNotContain("disk is full");
    assertThat(lines)
        .filteredOn(line -> line.has("runId"))
        .isNotEmpty()
        .allSatisfy(
            line -> {
              assertThat(line.path("level").asText()).isEqualTo("INFO");
              assertThat(applied).contains(line.path("runId").asText());
            });
  }
}
