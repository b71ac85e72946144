package dev.sutler.language.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The form in which Jackson stores a value, losing nothing. Strings, bools and tuples are plain
 * JSON; anything else is an object whose first key says what it is: {@code {"number": "1.5"}},
 * {@code {"list": [], "of": "string"}}, {@code {"marked": "x", "marks": ["SENSITIVE"]}}. Numbers
 * are text so that no mapper can round them. Stored data outlives a release: only add to this form.
 */
final class StoredJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Longer strings are stored in pieces, since a plain mapper refuses to read very long ones. */
  private static final int PIECE_LENGTH = 1 << 20;

  private StoredJson() {}

  static JsonNode write(Value value) {
    Type type = value.type();
    ObjectNode json = NODES.objectNode();
    if (value.isMarked()) {
      json.set("marked", write(value.unmarked()));
      ArrayNode marks = json.putArray("marks");
      value.marks().forEach(mark -> marks.add(mark.name()));
    } else if (value.isNull()) {
      json.set("null", TypeJson.write(type));
    } else if (!value.isKnown()) {
      Refinements known = value.refinements();
      json.set("unknown", TypeJson.write(type));
      json.put("notNull", known.notNull()).put("prefix", known.prefix());
      json.put("minLength", known.minLength()).put("maxLength", known.maxLength());
      if (!known.range().equals(NumberRange.ANY)) {
        json.set("min", write(Value.of(known.range().min())));
        json.set("max", write(Value.of(known.range().max())));
      }
    } else if (type.equals(Type.NUMBER)) {
      json.put("number", value.asReal().toLosslessString());
      if (value.asReal().precision() != Real.FULL_PRECISION) {
        json.put("bits", value.asReal().precision());
      }
    } else if (type.equals(Type.STRING) && value.asString().length() > PIECE_LENGTH) {
      writePieces(value.asString(), json.putArray("pieces"));
    } else if (type instanceof Type.Primitive) {
      return ValueJson.write(value);
    } else if (type instanceof Type.TupleOf) {
      return writeParts(value);
    } else {
      json.set(type.kind(), writeParts(value));
      if (type instanceof Type.CollectionOf collection) {
        json.set("of", TypeJson.write(collection.element()));
      }
    }
    return json;
  }

  private static void writePieces(String text, ArrayNode pieces) {
    int start = 0;
    while (start < text.length()) {
      int end = Math.min(start + PIECE_LENGTH, text.length());
      if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
        end++;
      }
      pieces.add(text.substring(start, end));
      start = end;
    }
  }

  private static JsonNode writeParts(Value value) {
    if (Types.isSequence(value.type())) {
      return NODES.arrayNode().addAll(value.elements().stream().map(StoredJson::write).toList());
    }
    ObjectNode entries = NODES.objectNode();
    value.attributes().forEach((name, part) -> entries.set(name, write(part)));
    return entries;
  }

  static Value read(JsonNode json) {
    if (json.isArray()) {
      return Value.tuple(elements(json));
    }
    if (json.isTextual() || json.isBoolean()) {
      return ValueJson.read(json);
    }
    // A database may have reordered the keys, so the form is found by name, not by position.
    String form =
        Stream.of("object", "number", "null", "list", "map", "set", "marked", "unknown", "pieces")
            .filter(json::has)
            .findFirst()
            .orElse("");
    JsonNode body = json.path(form);
    return switch (form) {
      case "object" -> Value.object(entries(body));
      case "number" ->
          Value.of(
              Real.parse(body.asText(), json.path("bits").asInt(Real.FULL_PRECISION))
                  .orElseThrow(StoredJson::damaged));
      case "pieces" ->
          Value.of(body.valueStream().map(JsonNode::asText).collect(Collectors.joining()));
      case "null" -> Value.nullOf(TypeJson.read(body));
      case "list" -> Value.list(TypeJson.read(json.path("of")), elements(body));
      case "map" -> Value.map(TypeJson.read(json.path("of")), entries(body));
      case "set" -> Value.set(TypeJson.read(json.path("of")), elements(body));
      case "marked" ->
          read(body)
              .withMarks(
                  json.path("marks")
                      .valueStream()
                      .map(mark -> Mark.valueOf(mark.asText()))
                      .collect(Collectors.toSet()));
      case "unknown" -> Value.unknown(TypeJson.read(body), refinements(json));
      default -> throw damaged();
    };
  }

  private static Refinements refinements(JsonNode json) {
    return new Refinements(
        json.path("notNull").asBoolean(),
        json.path("prefix").asText(),
        json.path("minLength").asInt(),
        json.path("maxLength").asInt(),
        json.has("min")
            ? new NumberRange(read(json.path("min")).asReal(), read(json.path("max")).asReal())
            : NumberRange.ANY);
  }

  private static List<Value> elements(JsonNode json) {
    return json.valueStream().map(StoredJson::read).toList();
  }

  private static Map<String, Value> entries(JsonNode json) {
    Map<String, Value> entries = new HashMap<>();
    json.forEachEntry((name, part) -> entries.put(name, read(part)));
    return entries;
  }

  private static ValueException damaged() {
    return new ValueException("the JSON is not a stored value");
  }
}
