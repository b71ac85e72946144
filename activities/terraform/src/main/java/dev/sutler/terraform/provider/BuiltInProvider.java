package dev.sutler.terraform.provider;

import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Value;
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
  public ProviderResponse<Value> upgrade(String type, long schemaVersion, Value stored) {
    if (schemaVersion > schema.version()) {
      return ProviderResponse.failed(
          ProviderDiagnostic.error(
              "state-too-new",
              "State from a newer version",
              "A %s was stored in form %d, which this version cannot read. Upgrade Sutler."
                  .formatted(type, schemaVersion)));
    }
    return ProviderResponse.of(
        schema.object(
            (name, attribute) -> stored.attribute(name).orElse(Value.nullOf(attribute.type()))));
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
