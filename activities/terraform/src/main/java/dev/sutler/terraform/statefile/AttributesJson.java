package dev.sutler.terraform.statefile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValueJson;
import dev.sutler.terraform.provider.ResourceSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object's attributes in JSON. Those written under another schema are for the provider to
 * upgrade, so they keep the shape that they have, and today's schema only says which are dynamic.
 */
final class AttributesJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private AttributesJson() {}

  /** With the marks that the schema asks for, which not every Terraform wrote down. */
  static Value read(JsonNode json, long version, ResourceSchema schema) {
    Type type = schema.block().type();
    boolean current = version == schema.version() && !hasUnknownAttributes(json, type);
    return marked(current ? ValueJson.read(json, type) : asItIs(json, type), schema.block());
  }

  /** The type is null where it is not known. */
  static JsonNode write(Value value, @Nullable Type type) {
    if (type == null || Types.isDynamic(type) || value.isNull()) {
      return ValueJson.write(value, type == null ? value.type() : type);
    }
    if (Types.isMapping(value.type())) {
      ObjectNode object = NODES.objectNode();
      value.attributes().forEach((name, part) -> object.set(name, write(part, member(type, name))));
      return object;
    }
    if (Types.isSequence(value.type())) {
      ArrayNode array = NODES.arrayNode();
      value.elements().forEach(part -> array.add(write(part, element(type, array.size()))));
      return array;
    }
    return ValueJson.write(value);
  }

  private static Value asItIs(JsonNode json, @Nullable Type type) {
    if (type == null || !json.isContainerNode()) {
      return ValueJson.read(json);
    }
    if (Types.isDynamic(type) && json.has("value") && json.has("type")) {
      return ValueJson.read(json, type);
    }
    if (json.isObject()) {
      Map<String, Value> parts = new HashMap<>();
      json.forEachEntry((name, part) -> parts.put(name, asItIs(part, member(type, name))));
      return Value.object(parts);
    }
    List<Value> parts = new ArrayList<>();
    json.forEach(part -> parts.add(asItIs(part, element(type, parts.size()))));
    return Value.tuple(parts);
  }

  /** Providers drop attributes without counting that as a new version of the schema. */
  private static boolean hasUnknownAttributes(JsonNode json, @Nullable Type type) {
    if (type == null) {
      return true;
    }
    if (json.isObject() && Types.isMapping(type)) {
      return json.propertyStream()
          .anyMatch(part -> hasUnknownAttributes(part.getValue(), member(type, part.getKey())));
    }
    return type instanceof Type.CollectionOf collection
        && json.valueStream().anyMatch(part -> hasUnknownAttributes(part, collection.element()));
  }

  private static Value marked(Value object, BlockSchema block) {
    Map<String, Value> parts = new HashMap<>(object.attributes());
    parts.replaceAll(
        (name, part) -> {
          try {
            return block
                .markSensitive(Value.object(Map.of(name, part)))
                .attribute(name)
                .orElse(part);
          } catch (ValueException otherShape) {
            // Where its secrets lie cannot be told.
            return part.withMark(Mark.SENSITIVE);
          }
        });
    return Value.object(parts);
  }

  private static @Nullable Type member(Type type, String name) {
    if (type instanceof Type.ObjectOf object) {
      return object.attributes().get(name);
    }
    return type instanceof Type.MapOf map ? map.element() : null;
  }

  private static @Nullable Type element(Type type, int index) {
    if (type instanceof Type.TupleOf tuple) {
      return index < tuple.elements().size() ? tuple.elements().get(index) : null;
    }
    return type instanceof Type.CollectionOf collection ? collection.element() : null;
  }
}
