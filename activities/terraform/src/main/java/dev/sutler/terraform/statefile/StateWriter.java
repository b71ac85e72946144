package dev.sutler.terraform.statefile;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.TypeJson;
import dev.sutler.language.value.ValueJson;
import dev.sutler.schemas.Json;
import dev.sutler.terraform.render.StateJson;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.ResourceIdentity;
import dev.sutler.terraform.state.ResourceObject;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Writes a file of version 4, laid out as Terraform's are, so that the two can be compared. */
record StateWriter(SchemaLookup schemas) {
  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
  private static final ObjectWriter JSON =
      Json.newMapper()
          .writer(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                          .withObjectEmptySeparator("")
                          .withArrayEmptySeparator(""))
                  .withObjectIndenter(INDENT)
                  .withArrayIndenter(INDENT));

  String write(StateFile file) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("version", StateFile.VERSION)
            .put("terraform_version", StateJson.TERRAFORM_VERSION)
            .put("serial", file.serial())
            .put("lineage", file.lineage());
    ObjectNode outputs = json.putObject("outputs");
    file.state().outputs().forEach((name, output) -> output(output, outputs.putObject(name)));
    ArrayNode resources = json.putArray("resources");
    Map<InstanceAddress, ArrayNode> instancesOf = new HashMap<>();
    for (Instance instance : file.state().instances()) {
      if (!instance.attributes().isNull()) {
        InstanceAddress address = instance.address();
        ArrayNode instances =
            instancesOf.computeIfAbsent(
                address.block().instance(address.module(), InstanceKey.NONE),
                resource -> resource(instance, resources.addObject()).putArray("instances"));
        instance(instance, instances.addObject());
      }
    }
    try {
      return JSON.writeValueAsString(json.putNull("check_results")) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void output(OutputValue output, ObjectNode json) {
    json.set("value", ValueJson.write(output.value()));
    json.set("type", TypeJson.write(output.value().type()));
    if (output.sensitive()) {
      json.put("sensitive", true);
    }
  }

  private static ObjectNode resource(Instance first, ObjectNode json) {
    InstanceAddress address = first.address();
    if (!address.module().isRoot()) {
      json.put("module", address.module().toString());
    }
    return json.put("mode", address.mode().name().toLowerCase(Locale.ROOT))
        .put("type", address.type())
        .put("name", address.name())
        .put("provider", first.object().provider().toString());
  }

  private void instance(Instance instance, ObjectNode json) {
    if (instance.address().key() instanceof InstanceKey.Index index) {
      json.put("index_key", index.value());
    } else if (instance.address().key() instanceof InstanceKey.Name name) {
      json.put("index_key", name.value());
    }
    if (!instance.status().isEstablished()) {
      json.put("status", "tainted");
    }
    if (instance.deposedKey() != null) {
      json.put("deposed", instance.deposedKey());
    }
    object(instance, json);
    if (!instance.dependencies().isEmpty()) {
      ArrayNode dependencies = json.putArray("dependencies");
      instance.dependencies().stream().map(Object::toString).sorted().forEach(dependencies::add);
    }
    if (instance.createBeforeDestroy()) {
      json.put("create_before_destroy", true);
    }
  }

  private void object(Instance instance, ObjectNode json) {
    ResourceObject object = instance.object();
    Type type =
        schemas
            .find(object.provider().source(), instance.address())
            .map(schema -> schema.block().type())
            .orElse(null);
    json.put("schema_version", object.schemaVersion());
    json.set("attributes", AttributesJson.write(object.attributes().deepUnmarked(), type));
    json.set("sensitive_attributes", SensitivePaths.write(object.attributes()));
    ResourceIdentity identity = object.identity();
    json.put("identity_schema_version", identity == null ? 0 : identity.schemaVersion());
    if (identity != null && identity.attributes().isPresent()) {
      json.set("identity", ValueJson.write(identity.attributes().deepUnmarked()));
    }
    if (!object.privateData().isEmpty()) {
      json.put("private", object.privateData());
    }
  }
}
