package dev.sutler.terraform.provider;

import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** What the objects of a resource type look like, and the version of that form. */
public record ResourceSchema(long version, BlockSchema block) {

  /** The configuration, with the computed attributes that it leaves out as they were before. */
  public Value propose(Value prior, Value configuration) {
    return ProposedObject.of(block, prior, configuration);
  }

  /** The configuration, with the computed attributes that it leaves out unknown: a read to come. */
  public Value withUnknownComputed(Value configuration) {
    return ProposedObject.of(block, Value.unknown(), configuration);
  }

  /** The object with an unmarked null for each write-only attribute, at any depth. */
  public Value withoutWriteOnly(Value object) {
    return withoutWriteOnly(block, object);
  }

  /** The object with absent blocks empty, as a configuration has them. Legacy SDKs give nulls. */
  public Value normalize(Value object) {
    return normalize(block, object);
  }

  /** Marks what the schema calls sensitive, and whatever is marked in {@code like}. */
  public Value mark(Value object, Value like) {
    return block.markSensitive(Marks.apply(object, Marks.byPath(withoutWriteOnly(like))));
  }

  /** An object with one value for each attribute. */
  Value object(BiFunction<String, AttributeSchema, Value> valueOf) {
    Map<String, Value> values = new HashMap<>();
    block
        .attributes()
        .forEach((name, attribute) -> values.put(name, valueOf.apply(name, attribute)));
    return Value.object(values);
  }

  private static Value withoutWriteOnly(BlockSchema block, Value object) {
    return object.mapParts(
        (step, part) -> {
          String name = NestedObjects.nameOf(step);
          AttributeSchema attribute = block.attributes().get(name);
          if (attribute != null && attribute.writeOnly()) {
            return Value.nullOf(part.type());
          }
          return NestedObjects.mapInside(block, name, part, ResourceSchema::withoutWriteOnly);
        });
  }

  private static Value normalize(BlockSchema block, Value object) {
    return object.mapParts(
        (step, part) -> {
          NestedSchema nested = block.blocks().get(NestedObjects.nameOf(step));
          // The legacy SDK has no dynamic types, so such blocks are never its work.
          if (nested == null || Types.hasDynamic(nested.type())) {
            return part;
          }
          return part.isNull()
              ? absent(nested)
              : NestedObjects.map(nested, part, each -> normalize(nested.block(), each));
        });
  }

  /** What a configuration without any such block gives. */
  private static Value absent(NestedSchema nested) {
    Type.ObjectOf object = nested.block().type();
    return switch (nested.nesting()) {
      case SINGLE -> Value.nullOf(object);
      case LIST -> Value.list(object, List.of());
      case SET -> Value.set(object, List.of());
      case MAP -> Value.map(object, Map.of());
      case GROUP -> {
        Map<String, Value> nulls = new HashMap<>();
        object.attributes().forEach((name, type) -> nulls.put(name, Value.nullOf(type)));
        yield normalize(nested.block(), Value.object(nulls));
      }
    };
  }
}
