package dev.sutler.server.local;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class ComposeFileTest {
  /** The server that each release of Temporal's command line has inside. */
  private static final Map<String, String> SERVER_IN = Map.of("1.7.0", "1.31.0");

  private static JsonNode services;

  @BeforeAll
  static void readWithDefaults() throws IOException {
    String text =
        Files.readString(Path.of("../../docker-compose.yml"))
            .replaceAll("\\$\\{\\w+:-([^}]*)}", "$1");
    services = new ObjectMapper().valueToTree(new Yaml().load(text)).path("services");
  }

  @Test
  void oneServiceBuildsTheImageAndNonePullsIt() {
    assertThat(services.findParents("build")).hasSize(1);
    assertThat(services)
        .filteredOn(service -> service.path("image").asText().startsWith("sutler:"))
        .allMatch(service -> service.path("pull_policy").asText().equals("never"));
  }

  @Test
  void leavesTheLocalStackItsPorts() {
    Ports local = Ports.USUAL;
    assertThat(services.findValues("ports"))
        .map(ports -> Integer.parseInt(ports.get(0).asText().split(":", -1)[1]))
        .isNotEmpty()
        .doesNotContainAnyElementsOf(
            List.of(local.temporal(), local.ui(), local.kafka(), local.kafkaController()));
  }

  @Test
  void otherMachinesReachOnlyTheApiOverTls() {
    assertThat(services)
        .filteredOn(service -> service.has("ports"))
        .filteredOn(
            service ->
                service
                    .path("ports")
                    .valueStream()
                    .anyMatch(port -> !port.asText().startsWith("127.0.0.1:")))
        .containsExactly(services.path("api-tls"));
    assertThat(services.at("/api-tls/environment").has("CERTIFICATE")).isTrue();
  }

  @Test
  void runsTheTemporalThatIsTested() {
    assertThat(services.findValuesAsText("image"))
        .filteredOn(image -> image.matches("temporalio/(?!ui:).*"))
        .isNotEmpty()
        .allMatch(image -> image.endsWith(":" + SERVER_IN.get(TemporalProgram.VERSION)));
  }
}
