package dev.sutler.activities.plugin;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.ByteString;
import dev.sutler.activities.provider.StoredAttributes;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.TypeJson;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValueJson;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The protocol's messages that carry values and types. Faults are {@link ValueException}s. */
final class WireValues {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private WireValues() {}

  /** A {@code DynamicValue}. */
  static Request write(Value value, Type schema) {
    return new Request().bytes(1, MsgpackWriter.write(value, schema));
  }

  /** Reads a {@code DynamicValue}. An empty one is a null. */
  static Value read(Message value, Type schema) {
    if (!value.bytes(1).isEmpty()) {
      return MsgpackReader.read(value.bytes(1), schema);
    }
    return ValueJson.read(json(value.bytes(2)), schema);
  }

  static Type type(ByteString json) {
    return TypeJson.read(json(json));
  }

  /** A {@code RawState}. The present schema is the best guide to which parts are dynamic. */
  static Request rawState(StoredAttributes stored, Type schema) {
    Request raw = new Request();
    if (stored instanceof StoredAttributes.Flat flat) {
      flat.entries()
          .forEach((key, text) -> raw.message(2, new Request().text(1, key).text(2, text)));
    } else if (stored instanceof StoredAttributes.Json json) {
      raw.text(1, json.object().toString());
    } else if (stored instanceof StoredAttributes.Typed typed) {
      Value object = typed.object();
      raw.text(1, ValueJson.write(object, withDynamicParts(object.type(), schema)).toString());
    }
    return raw;
  }

  /** The stored type, made dynamic wherever the schema, which may have changed since, is. */
  private static Type withDynamicParts(Type stored, Type schema) {
    if (Types.isDynamic(schema)) {
      return schema;
    }
    if (stored instanceof Type.CollectionOf was && schema instanceof Type.CollectionOf now) {
      return was.of(withDynamicParts(was.element(), now.element()));
    }
    if (stored instanceof Type.ObjectOf was && schema instanceof Type.ObjectOf now) {
      Map<String, Type> attributes = new HashMap<>(was.attributes());
      attributes.replaceAll(
          (name, type) -> withDynamicParts(type, now.attributes().getOrDefault(name, type)));
      return Type.object(attributes);
    }
    return stored;
  }

  private static JsonNode json(ByteString text) {
    try {
      return JSON.readTree(text.newInput());
    } catch (IOException e) {
      throw new ValueException("the JSON is malformed", e);
    }
  }
}
