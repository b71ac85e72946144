package dev.sutler.terraform.provider;

import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Reaches the objects inside nested blocks and nested attributes, whatever their nesting. */
public final class NestedObjects {
  private NestedObjects() {}

  static boolean isSingle(NestedSchema nested) {
    return nested.nesting() == NestedSchema.Nesting.SINGLE
        || nested.nesting() == NestedSchema.Nesting.GROUP;
  }

  /** The value with each of its objects changed. */
  static Value map(NestedSchema nested, Value value, UnaryOperator<Value> change) {
    return isSingle(nested)
        ? change.apply(value)
        : value.mapParts((step, part) -> change.apply(part));
  }

  /** An attribute's or a block's value, with each object that it holds changed by its schema. */
  public static Value mapInside(
      BlockSchema block, String name, Value value, BiFunction<BlockSchema, Value, Value> change) {
    return under(block, name)
        .map(nested -> map(nested, value, each -> change.apply(nested.block(), each)))
        .orElse(value);
  }

  /** The schema of the objects in the attribute or block with this name, if it holds objects. */
  static Optional<NestedSchema> under(BlockSchema block, String name) {
    AttributeSchema attribute = block.attributes().get(name);
    return attribute == null ? Optional.ofNullable(block.blocks().get(name)) : attribute.nested();
  }

  /** The direct parts of a value that is present, by the step to each. */
  static Map<ValuePath.Step, Value> parts(Value value) {
    Map<ValuePath.Step, Value> parts = new LinkedHashMap<>();
    if (Types.isSequence(value.type())) {
      value.elements().forEach(element -> parts.put(new ValuePath.Index(parts.size()), element));
    } else {
      boolean object = value.type() instanceof Type.ObjectOf;
      value
          .attributes()
          .forEach(
              (name, part) ->
                  parts.put(
                      object ? new ValuePath.Attribute(name) : new ValuePath.Key(name), part));
    }
    return parts;
  }

  /** The part one step in: unknown inside an unknown, and null if there is none. */
  static Value part(Value value, ValuePath.Step step) {
    if (!value.isPresent()) {
      return value.isNull() ? Value.ofNull() : Value.unknown();
    }
    if (step instanceof ValuePath.Index at) {
      return Types.isSequence(value.type()) && at.index() >= 0 && at.index() < value.size()
          ? value.elements().get(at.index())
          : Value.ofNull();
    }
    return Types.isMapping(value.type())
        ? value.attribute(nameOf(step)).orElse(Value.ofNull())
        : Value.ofNull();
  }

  static Value part(Value object, String name) {
    return part(object, new ValuePath.Attribute(name));
  }

  /** The attribute's name, the key, or the index in digits. */
  public static String nameOf(ValuePath.Step step) {
    if (step instanceof ValuePath.Attribute attribute) {
      return attribute.name();
    }
    return step instanceof ValuePath.Key key
        ? key.key()
        : String.valueOf(((ValuePath.Index) step).index());
  }
}
