package dev.sutler.activities.provider;

import dev.sutler.language.config.AttributeSchema;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.config.NestedSchema;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Brings a provider's objects into the form in which they are compared and kept. */
final class TidyObjects {
  private TidyObjects() {}

  static Value withoutWriteOnly(BlockSchema block, Value object) {
    return object.mapParts(
        (step, part) -> {
          String name = NestedObjects.nameOf(step);
          AttributeSchema attribute = block.attributes().get(name);
          if (attribute != null && attribute.writeOnly()) {
            return Value.nullOf(part.type());
          }
          return NestedObjects.under(block, name)
              .map(
                  nested ->
                      NestedObjects.map(
                          nested, part, each -> withoutWriteOnly(nested.block(), each)))
              .orElse(part);
        });
  }

  static Value normalize(BlockSchema block, Value object) {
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
