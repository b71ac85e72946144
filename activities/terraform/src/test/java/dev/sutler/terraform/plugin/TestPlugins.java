package dev.sutler.terraform.plugin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.Provider.ApplyRequest;
import dev.sutler.terraform.provider.Provider.PlanRequest;
import dev.sutler.terraform.provider.Provider.Planned;
import dev.sutler.terraform.provider.Provider.Snapshot;
import dev.sutler.terraform.provider.ResourceSchema;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Real providers, from the mirrors that are installed. */
public final class TestPlugins {
  static final Snapshot NOTHING = new Snapshot(Value.ofNull(), "");

  private TestPlugins() {}

  /** The provider {@code hashicorp/NAME}. Without it, the test is skipped. */
  public static PluginBinary binary(String name) throws IOException {
    String source = "registry.terraform.io/hashicorp/" + name;
    try (Stream<Path> files = Files.walk(installed(source))) {
      return new PluginBinary(
          source,
          files.filter(Files::isRegularFile).filter(Files::isExecutable).findFirst().orElseThrow());
    }
  }

  /**
   * Looks where base's {@code Installed} does. This module cannot use that one: the protobuf plugin
   * resolves test dependencies, which {@code mvn compile} has not built.
   */
  private static Path installed(String source) {
    Map<String, String> variables = System.getenv();
    String lab =
        variables.getOrDefault("LAB_TOOLS", System.getProperty("user.home") + "/.cache/sutler-lab");
    String labs = lab + "/plugins" + File.pathSeparator + lab + "-kubernetes/plugins";
    return Stream.of(variables.getOrDefault("SUTLER_TEST_PLUGINS", labs).split(File.pathSeparator))
        .map(mirror -> Path.of(mirror, source))
        .filter(folder -> folder.isAbsolute() && Files.isDirectory(folder))
        .findFirst()
        .orElseGet(
            () ->
                Assumptions.abort(
                    "run acceptance/lab/install, or list provider mirrors in SUTLER_TEST_PLUGINS"));
  }

  /** A configuration from JSON with single quotes. What it leaves out is null or empty. */
  static Value configuration(BlockSchema block, String json) {
    return new ResourceSchema(0, block).normalize(ValueJson.read(json(json), block.type()));
  }

  static Value resource(Provider provider, String type, String json) {
    return configuration(schema(provider, type).block(), json);
  }

  static JsonNode json(String json) {
    try {
      return new ObjectMapper().readTree(json.replace('\'', '"'));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Planned plan(Provider provider, String type, Snapshot prior, String json) {
    Value given = resource(provider, type, json);
    Value proposed = schema(provider, type).propose(prior.attributes(), given);
    return provider.plan(new PlanRequest(type, prior, proposed, given)).orThrow();
  }

  static Provider.Applied create(Provider provider, String type, String json) {
    Snapshot planned = plan(provider, type, NOTHING, json).object();
    return provider.apply(
        new ApplyRequest(type, "id", Value.ofNull(), planned, resource(provider, type, json)));
  }

  static Provider.Applied delete(Provider provider, String type, Snapshot object) {
    Snapshot planned = provider.planDelete(type, object).orThrow();
    return provider.apply(
        new ApplyRequest(type, "id", object.attributes(), planned, Value.ofNull()));
  }

  static Value attribute(Value object, String name) {
    return object.attribute(name).orElseThrow();
  }

  private static ResourceSchema schema(Provider provider, String type) {
    return PluginCalls.named(provider.schema().resources(), type);
  }
}
