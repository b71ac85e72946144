package dev.sutler.language.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Values as Terraform's JSON has them, in {@code output -json} and in state files. Marks are not
 * written: a caller that must keep secrets out looks at them first. Every method throws {@link
 * ValueException} for what cannot be written or read.
 *
 * <p>A tree keeps every digit only if its mapper has {@code USE_BIG_DECIMAL_FOR_FLOATS}.
 */
public final class ValueJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private ValueJson() {}

  /** Plain JSON for a wholly known value. */
  public static JsonNode write(Value value) {
    return write(value, value.type());
  }

  /** As in a state file: where the schema says dynamic, the value is wrapped with its type. */
  public static JsonNode write(Value value, Type schema) {
    if (!value.isKnown()) {
      throw new ValueException("a value that is not known yet has no JSON form");
    }
    if (Types.isDynamic(schema) && !Types.isDynamic(value.type())) {
      ObjectNode wrapper = NODES.objectNode();
      wrapper.set("value", write(value));
      return wrapper.set("type", TypeJson.write(value.type()));
    }
    if (value.isNull()) {
      return NODES.nullNode();
    }
    if (value.type() instanceof Type.Primitive primitive) {
      return switch (primitive) {
        case STRING -> NODES.textNode(value.asString());
        case BOOL -> NODES.booleanNode(value.asBool());
        case NUMBER -> number(value.asReal());
      };
    }
    if (Types.isMapping(value.type())) {
      ObjectNode object = NODES.objectNode();
      value
          .attributes()
          .forEach((name, part) -> object.set(name, write(part, member(schema, name))));
      return object;
    }
    ArrayNode array = NODES.arrayNode();
    value.elements().forEach(part -> array.add(write(part, member(schema, array.size()))));
    return array;
  }

  /** The value that plain JSON implies: arrays are tuples, objects are objects. */
  public static Value read(JsonNode json) {
    if (json.isArray()) {
      return Value.tuple(json.valueStream().map(ValueJson::read).toList());
    }
    if (json.isObject()) {
      Map<String, Value> attributes = new HashMap<>();
      json.forEachEntry((name, part) -> attributes.put(name, read(part)));
      return Value.object(attributes);
    }
    if (json.isNumber()) {
      return Conversion.convert(Value.of(json.asText()), Type.NUMBER);
    }
    if (json.isBoolean()) {
      return Value.of(json.booleanValue());
    }
    return json.isTextual() ? Value.of(json.textValue()) : Value.ofNull();
  }

  /** The reverse of {@link #write(Value, Type)}. An attribute that the JSON lacks is null. */
  public static Value read(JsonNode json, Type schema) {
    if (json.isNull() || json.isMissingNode()) {
      return Value.nullOf(Types.withoutOptional(schema));
    }
    if (Types.isDynamic(schema)) {
      return read(json.path("value"), TypeJson.read(json.path("type")));
    }
    if (json.isObject() && Types.isMapping(schema)) {
      Map<String, Value> entries = new HashMap<>();
      if (schema instanceof Type.ObjectOf object) {
        object.attributes().forEach((name, type) -> entries.put(name, Value.nullOf(type)));
      }
      json.forEachEntry(
          (name, part) ->
              entries.put(name, part(ValuePath.into(schema, name), part, member(schema, name))));
      return Conversion.convert(Value.object(entries), schema);
    }
    if (json.isArray() && Types.isSequence(schema)) {
      List<Value> elements = new ArrayList<>();
      json.forEach(
          part ->
              elements.add(
                  part(
                      new ValuePath.Index(elements.size()),
                      part,
                      member(schema, elements.size()))));
      return Conversion.convert(Value.tuple(elements), schema);
    }
    return Conversion.convert(read(json), schema);
  }

  private static Value part(ValuePath.Step step, JsonNode json, Type schema) {
    try {
      return read(json, schema);
    } catch (ValueException failure) {
      throw failure.under(step);
    }
  }

  private static JsonNode number(Real real) {
    BigDecimal number = real.toBigDecimal();
    if (number.scale() > 0) {
      return DecimalNode.valueOf(new Spelled(real.toString()));
    }
    BigInteger whole = number.toBigInteger();
    return whole.bitLength() < Integer.SIZE
        ? NODES.numberNode(whole.intValue())
        : NODES.numberNode(whole);
  }

  /** Keeps its text for any mapper, which would otherwise write 1E-7 for 0.0000001. */
  private static final class Spelled extends BigDecimal {
    private static final long serialVersionUID = 1L;
    private final String text;

    Spelled(String text) {
      super(text);
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private static Type member(Type schema, String name) {
    Type member =
        schema instanceof Type.ObjectOf object
            ? object.attributes().get(name)
            : schema instanceof Type.MapOf map ? map.element() : null;
    if (member == null) {
      throw new ValueException("the type has no attribute " + Text.quote(name));
    }
    return member;
  }

  private static Type member(Type schema, int index) {
    if (schema instanceof Type.CollectionOf collection) {
      return collection.element();
    }
    if (schema instanceof Type.TupleOf tuple && index < tuple.elements().size()) {
      return tuple.elements().get(index);
    }
    throw new ValueException("there are more elements than the type has");
  }
}
