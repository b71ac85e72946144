package dev.sutler.terraform.render;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.block.ProviderConfig;
import dev.sutler.language.block.ProviderName;
import dev.sutler.language.block.ProvisionerConfig;
import dev.sutler.language.block.Repeatable;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.language.syntax.Expression;
import dev.sutler.terraform.plan.BlockLayout;
import dev.sutler.terraform.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The {@code configuration} of a plan in Terraform's JSON format. */
final class ConfigurationJson {
  private final Configuration configuration;
  private final Plan plan;
  private final ProviderWiring wiring;
  private final Map<BlockAddress, Long> schemaVersions = new HashMap<>();
  private final ObjectNode providers = JsonValues.NODES.objectNode();

  private ConfigurationJson(Configuration configuration, Plan plan) {
    this.configuration = configuration;
    this.plan = plan;
    this.wiring = new ProviderWiring(configuration);
    plan.changes()
        .forEach(change -> schemaVersions.put(change.address().block(), change.schemaVersion()));
  }

  static ObjectNode render(Configuration configuration, Plan plan) {
    ConfigurationJson writer = new ConfigurationJson(configuration, plan);
    writer.wiring.blocks().forEach((address, block) -> writer.provider(address, block.name()));
    ObjectNode root = writer.module(configuration.root());
    ObjectNode json = JsonValues.NODES.objectNode();
    setUnlessEmpty(json, "provider_config", writer.providers);
    return json.set("root_module", root);
  }

  /** Lists the provider configuration, and returns its key. */
  private String provider(ProviderAddress address, ProviderName usedAs) {
    Optional<ProviderConfig> block = wiring.block(address);
    String name = block.map(ProviderConfig::name).orElse(usedAs).localName();
    String key =
        (address.module().isRoot() ? "" : address.module() + ":")
            + name
            + (address.alias().isEmpty() ? "" : "." + address.alias());
    if (!providers.has(key)) {
      ObjectNode json =
          providers.putObject(key).put("name", name).put("full_name", address.source().toString());
      putUnlessEmpty(json, "alias", address.alias());
      putUnlessEmpty(json, "module_address", address.module().toString());
      configuration
          .module(address.module())
          .map(module -> module.providers().required().entries().get(name))
          .ifPresent(
              entry -> putUnlessEmpty(json, "version_constraint", entry.requirement().versions()));
      block.ifPresent(
          found ->
              setUnlessEmpty(
                  json, "expressions", ExpressionJson.of(found.body(), BlockLayout.FLAT)));
    }
    return key;
  }

  private ObjectNode module(ModuleConfig module) {
    ObjectNode json = JsonValues.NODES.objectNode();
    new TreeMap<>(module.outputs())
        .forEach((name, output) -> json.withObjectProperty("outputs").set(name, output(output)));
    new TreeMap<>(module.resources())
        .values()
        .forEach(resource -> json.withArrayProperty("resources").add(resource(resource)));
    new TreeMap<>(module.calls())
        .forEach((name, call) -> json.withObjectProperty("module_calls").set(name, call(call)));
    new TreeMap<>(module.variables())
        .forEach(
            (name, variable) -> json.withObjectProperty("variables").set(name, variable(variable)));
    return json;
  }

  private ObjectNode resource(ResourceConfig resource) {
    BlockAddress address = resource.address();
    ProviderAddress provider = wiring.resolve(address.module(), resource.provider());
    ObjectNode json =
        JsonValues.NODES
            .objectNode()
            .put(
                "address",
                new BlockAddress(ModulePath.ROOT, address.mode(), address.type(), address.name())
                    .toString())
            .put("mode", address.mode().name().toLowerCase(Locale.ROOT))
            .put("type", address.type())
            .put("name", address.name())
            .put("provider_config_key", provider(provider, resource.provider()));
    for (ProvisionerConfig provisioner : resource.provisioners()) {
      ObjectNode step =
          json.withArrayProperty("provisioners").addObject().put("type", provisioner.type());
      setUnlessEmpty(step, "expressions", ExpressionJson.of(provisioner.body(), BlockLayout.FLAT));
    }
    setUnlessEmpty(json, "expressions", ExpressionJson.of(resource.body(), plan.layoutOf(address)));
    json.put("schema_version", schemaVersions.getOrDefault(address, 0L));
    repetition(json, resource);
    return dependsOn(json, resource.dependsOn());
  }

  private ObjectNode call(ModuleCall call) {
    ObjectNode json = JsonValues.NODES.objectNode().put("source", call.source().address());
    call.inputs()
        .forEach(
            (name, input) ->
                json.withObjectProperty("expressions")
                    .set(name, ExpressionJson.of(input.expression())));
    repetition(json, call);
    json.set("module", module(configuration.module(call.path()).orElseThrow()));
    putUnlessEmpty(json, "version_constraint", call.source().version().orElse(""));
    return dependsOn(json, call.dependsOn());
  }

  private static ObjectNode output(OutputConfig output) {
    ObjectNode json = JsonValues.NODES.objectNode();
    if (output.sensitive()) {
      json.put("sensitive", true);
    }
    json.set("expression", ExpressionJson.of(output.value()));
    putUnlessEmpty(json, "description", output.description());
    return dependsOn(json, output.dependsOn());
  }

  private static ObjectNode variable(VariableConfig variable) {
    ObjectNode json = JsonValues.NODES.objectNode();
    variable.defaultValue().ifPresent(value -> json.set("default", JsonValues.known(value)));
    putUnlessEmpty(json, "description", variable.description());
    return variable.sensitive() ? json.put("sensitive", true) : json;
  }

  private static void repetition(ObjectNode json, Repeatable block) {
    block.count().ifPresent(count -> json.set("count_expression", ExpressionJson.of(count)));
    block.forEach().ifPresent(each -> json.set("for_each_expression", ExpressionJson.of(each)));
  }

  private static ObjectNode dependsOn(ObjectNode json, List<Expression> dependencies) {
    dependencies.stream()
        .flatMap(dependency -> ExpressionJson.references(dependency).stream().limit(1))
        .forEach(name -> json.withArrayProperty("depends_on").add(name));
    return json;
  }

  private static void putUnlessEmpty(ObjectNode json, String name, String text) {
    if (!text.isEmpty()) {
      json.put(name, text);
    }
  }

  private static void setUnlessEmpty(ObjectNode json, String name, ObjectNode part) {
    if (!part.isEmpty()) {
      json.set(name, part);
    }
  }
}
