package dev.sutler.schemas;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;

/** Checks JSON against the published schemas. */
public final class Schemas {

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private Schemas() {}

  /** All that the schema with this name, such as "event", finds wrong with the JSON. */
  public static List<String> violations(String name, String json) {
    var location = SchemaLocation.of("classpath:dev/sutler/schemas/" + name + ".schema.json");
    return REGISTRY.getSchema(location).validate(json, InputFormat.JSON).stream()
        .map(Object::toString)
        .toList();
  }
}
