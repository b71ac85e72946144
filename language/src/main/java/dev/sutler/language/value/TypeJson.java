package dev.sutler.language.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Types as Terraform's JSON has them: {@code "string"}, {@code ["list", "number"]}. */
public final class TypeJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private TypeJson() {}

  public static JsonNode write(Type type) {
    if (type instanceof Type.Primitive || Types.isDynamic(type)) {
      return NODES.textNode(type.kind());
    }
    ArrayNode json = NODES.arrayNode().add(type.kind());
    if (type instanceof Type.CollectionOf collection) {
      json.add(write(collection.element()));
    } else if (type instanceof Type.ObjectOf object) {
      ObjectNode attributes = json.addObject();
      object.attributes().forEach((name, attribute) -> attributes.set(name, write(attribute)));
      if (!object.optional().isEmpty()) {
        object.optional().forEach(json.addArray()::add);
      }
    } else {
      json.addArray().addAll(Types.members(type).stream().map(TypeJson::write).toList());
    }
    return json;
  }

  /** Throws {@link ValueException} if the JSON describes no type. */
  public static Type read(JsonNode json) {
    if (json.isTextual()) {
      return Stream.of(Type.STRING, Type.NUMBER, Type.BOOL, Type.DYNAMIC)
          .filter(type -> type.kind().equals(json.textValue()))
          .findFirst()
          .orElseThrow(TypeJson::malformed);
    }
    JsonNode inner = json.path(1);
    String kind = json.path(0).asText();
    if (kind.equals("tuple") && inner.isArray()) {
      return Type.tuple(inner.valueStream().map(TypeJson::read).toList());
    }
    if (kind.equals("object") && inner.isObject()) {
      Map<String, Type> attributes = new HashMap<>();
      inner.forEachEntry((name, attribute) -> attributes.put(name, read(attribute)));
      return Type.object(
          attributes, json.path(2).valueStream().map(JsonNode::asText).collect(Collectors.toSet()));
    }
    return switch (kind) {
      case "list" -> Type.list(read(inner));
      case "set" -> Type.set(read(inner));
      case "map" -> Type.map(read(inner));
      default -> throw malformed();
    };
  }

  private static ValueException malformed() {
    return new ValueException("the JSON does not describe a type");
  }

  static final class Writer extends JsonSerializer<Type> {
    @Override
    public void serialize(Type type, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      write(type).serialize(out, provider);
    }
  }

  static final class Reader extends JsonDeserializer<Type> {
    @Override
    public Type deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return read(context.readTree(in));
    }
  }
}
