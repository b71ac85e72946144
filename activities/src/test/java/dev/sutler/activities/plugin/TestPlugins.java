package dev.sutler.activities.plugin;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.activities.provider.Provider;
import dev.sutler.activities.provider.Provider.ApplyRequest;
import dev.sutler.activities.provider.Provider.PlanRequest;
import dev.sutler.activities.provider.Provider.Planned;
import dev.sutler.activities.provider.Provider.Snapshot;
import dev.sutler.activities.provider.ResourceSchema;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Real providers from the mirrors that {@code SUTLER_TEST_PLUGINS} lists, as PATH lists folders.
 */
public final class TestPlugins {
  static final Snapshot NOTHING = new Snapshot(Value.ofNull(), "");

  private TestPlugins() {}

  /** The provider {@code hashicorp/NAME}. Without it, the test is skipped. */
  public static PluginBinary binary(String name) throws IOException {
    String source = "registry.terraform.io/hashicorp/" + name;
    String mirrors = System.getenv().getOrDefault("SUTLER_TEST_PLUGINS", "");
    List<Path> found = new ArrayList<>();
    for (String mirror : mirrors.split(File.pathSeparator, -1)) {
      if (Files.isDirectory(Path.of(mirror, source))) {
        try (Stream<Path> files = Files.walk(Path.of(mirror, source))) {
          files.filter(Files::isRegularFile).filter(Files::isExecutable).forEach(found::add);
        }
      }
    }
    assumeTrue(!found.isEmpty(), "SUTLER_TEST_PLUGINS names no mirror that has " + source);
    return new PluginBinary(source, found.get(0));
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
    return Exchange.named(provider.schema().resources(), type);
  }
}
