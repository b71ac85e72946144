package dev.sutler.schemas;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Checks JSON against the published schemas. */
public final class Schemas {

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private Schemas() {}

  /** All that the schema with this name, such as "event", finds wrong with the JSON. */
  public static List<String> violations(String name, String json) {
    try (InputStream schema = Names.class.getResourceAsStream(name + ".schema.json")) {
      return REGISTRY.getSchema(schema).validate(json, InputFormat.JSON).stream()
          .map(Object::toString)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
