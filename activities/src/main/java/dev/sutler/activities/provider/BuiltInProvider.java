package dev.sutler.activities.provider;

import dev.sutler.language.config.AttributeSchema;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValueJson;
import dev.sutler.language.value.ValuePath;
import java.util.List;
import java.util.Map;

/** A provider of one resource type whose objects are named by their instance ids. */
abstract class BuiltInProvider implements Provider {
  private final String source;
  private final String typeName;
  final ResourceSchema schema;

  BuiltInProvider(String source, String typeName, Map<String, AttributeSchema> attributes) {
    this.source = source;
    this.typeName = typeName;
    this.schema = new ResourceSchema(0, BlockSchema.of(attributes));
  }

  @Override
  public String source() {
    return source;
  }

  @Override
  public ProviderSchema schema() {
    return ProviderSchema.ofResources(Map.of(typeName, schema));
  }

  @Override
  public Answer<Value> upgrade(String type, long schemaVersion, StoredAttributes stored) {
    if (schemaVersion > schema.version()) {
      return Answer.failed(
          Problem.error(
              "state-too-new",
              "State from a newer version",
              "A %s was stored in form %d, which this version cannot read. Upgrade Sutler."
                  .formatted(type, schemaVersion)));
    }
    if (stored instanceof StoredAttributes.Typed typed) {
      return Answer.of(
          schema.object(
              (name, attribute) ->
                  typed.object().attribute(name).orElse(Value.nullOf(attribute.type()))));
    }
    String reason = "it has flat attributes, which this type never had";
    if (stored instanceof StoredAttributes.Json json) {
      try {
        return Answer.of(ValueJson.read(json.object(), schema.block().type()));
      } catch (ValueException e) {
        reason = String.valueOf(e.getMessage());
      }
    }
    return Answer.failed(
        Problem.error(
            "state-damaged",
            "Damaged state",
            "A stored %s cannot be read: %s.".formatted(type, reason)));
  }

  @Override
  public boolean repeatsCreateSafely(String type) {
    return true;
  }

  static Snapshot snapshot(Value attributes) {
    return new Snapshot(attributes, "");
  }

  static Value attribute(Value object, String name) {
    return object.attribute(name).orElseThrow();
  }

  /** The attribute {@code triggers_replace}, if it differs between the two objects. */
  static List<ValuePath> changedTriggers(PlanRequest request) {
    Value prior = request.prior().attributes();
    String name = "triggers_replace";
    return prior.isNull() || same(attribute(prior, name), attribute(request.proposed(), name))
        ? List.of()
        : List.of(ValuePath.ROOT.then(new ValuePath.Attribute(name)));
  }

  static boolean same(Value before, Value after) {
    return before.equals(after) || (before.isNull() && after.isNull());
  }
}
