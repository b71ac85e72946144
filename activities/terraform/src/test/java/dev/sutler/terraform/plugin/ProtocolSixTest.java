package dev.sutler.terraform.plugin;

import static dev.sutler.terraform.plugin.TestPlugins.NOTHING;
import static dev.sutler.terraform.plugin.TestPlugins.attribute;
import static dev.sutler.terraform.plugin.TestPlugins.binary;
import static dev.sutler.terraform.plugin.TestPlugins.configuration;
import static dev.sutler.terraform.plugin.TestPlugins.create;
import static dev.sutler.terraform.plugin.TestPlugins.delete;
import static dev.sutler.terraform.plugin.TestPlugins.json;
import static dev.sutler.terraform.plugin.TestPlugins.plan;
import static dev.sutler.terraform.plugin.TestPlugins.resource;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import dev.sutler.terraform.plugin.PluginProtocol.SchemaCacheEntry;
import dev.sutler.terraform.plugin.PluginProtocol.SchemaResponses;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.Provider.Snapshot;
import dev.sutler.terraform.provider.RunningProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Kubernetes provider, against a stand-in for a cluster that holds one object. */
class ProtocolSixTest {
  private static final String TYPE = "kubernetes_config_map_v1";
  private static final String MAP =
      "{'metadata': [{'name': 'a', 'namespace': 'n'}], 'data': {'k': 'v'}}";

  @TempDir Path folder;
  private HttpServer cluster;
  private RunningProvider provider;
  private volatile byte[] stored = {};

  @BeforeEach
  void start() throws IOException {
    PluginBinary binary = binary("kubernetes");
    cluster = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    cluster.createContext("/api/v1/namespaces/n/", this::serve);
    cluster.start();
    provider = new Plugins(folder).start(binary, folder, Map.of());
    Value settings =
        configuration(
            provider.schema().configuration(),
            "{'host': 'http://127.0.0.1:" + cluster.getAddress().getPort() + "'}");
    assertThat(provider.validateConfiguration(settings)).isEmpty();
    assertThat(provider.configure(settings)).isEmpty();
  }

  @AfterEach
  void stop() {
    if (provider != null) {
      provider.close();
    }
    if (cluster != null) {
      cluster.stop(0);
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    if (exchange.getRequestMethod().equals("POST")) {
      stored = exchange.getRequestBody().readAllBytes();
    }
    byte[] body = stored;
    if (exchange.getRequestMethod().equals("DELETE")) {
      stored = new byte[0];
    }
    // The provider reads back the encoding that it has written, whichever that is.
    boolean json = body.length == 0 || body[0] == '{';
    exchange
        .getResponseHeaders()
        .add("Content-Type", json ? "application/json" : "application/vnd.kubernetes.protobuf");
    exchange.sendResponseHeaders(body.length == 0 ? 404 : 200, 0);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  @Test
  void anObjectOfTheLegacySdkLivesItsLifeAndKeepsItsIdentity() throws IOException {
    try (Stream<Path> cached = Files.list(folder.resolve("schemas"))) {
      SchemaCacheEntry entry =
          SchemaCacheEntry.parseFrom(Files.readAllBytes(cached.toList().get(0)));
      assertThat(SchemaResponses.parseFrom(entry.getResponses()).getProtocol())
          .as("protocol")
          .isEqualTo(6);
    }
    assertThat(provider.validate(TYPE, resource(provider, TYPE, MAP))).isEmpty();
    assertThat(plan(provider, TYPE, NOTHING, MAP).legacyTypeSystem()).isTrue();

    Provider.Applied made = create(provider, TYPE, MAP);
    assertThat(made.problems()).isEmpty();
    Snapshot map = provider.read(TYPE, "id", made.object()).orThrow().orElseThrow();
    assertThat(plan(provider, TYPE, map, MAP).object().attributes()).isEqualTo(map.attributes());
    assertThat(plan(provider, TYPE, map, MAP.replace("'a'", "'b'")).requiresReplace())
        .hasToString("[.metadata[0].name]");

    Value identity = Objects.requireNonNull(map.identity()).attributes();
    assertThat(attribute(provider.importObject(TYPE, identity).orThrow().attributes(), "id"))
        .isEqualTo(Value.of("n/a"));

    assertThat(delete(provider, TYPE, map).problems()).isEmpty();
    assertThat(provider.read(TYPE, "id", map).orThrow()).isEmpty();
  }

  @Test
  void aWriteOnlyAttributeReachesTheClusterAndIsNotKept() {
    String secret =
        "{'metadata': [{'name': 'a', 'namespace': 'n'}], 'data_wo': {'k': 'hush'}, 'data_wo_revision': 1}";
    String type = "kubernetes_secret_v1";
    assertThat(provider.validate(type, resource(provider, type, secret))).isEmpty();

    Provider.Applied made = create(provider, type, secret);

    assertThat(made.problems()).isEmpty();
    assertThat(new String(stored, StandardCharsets.ISO_8859_1)).containsAnyOf("hush", "aHVzaA==");
    assertThat(ValueJson.write(made.object().attributes()).toString()).doesNotContain("hush");
  }

  @Test
  void functionsTakeAndGiveDynamicValues() {
    Value manifest =
        ValueJson.read(
            json(
                "{'apiVersion': 'v1', 'kind': 'K', 'metadata': {'name': 'a'}, 'spec': [true, 1.5]}"));
    Value yaml = provider.call("manifest_encode", List.of(manifest)).orThrow();
    assertThat(provider.call("manifest_decode", List.of(yaml)).orThrow()).isEqualTo(manifest);
  }
}
