package dev.sutler.language.schema;

import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;

/**
 * A block type inside a block, or the objects inside a nested attribute.
 *
 * @param maxItems 0 for no limit
 */
public record NestedSchema(Nesting nesting, BlockSchema block, int minItems, int maxItems) {
  /** How the objects are gathered into one value. */
  public enum Nesting {
    /** One object, or null. */
    SINGLE,
    /** One object, which is empty rather than null when the block is absent. */
    GROUP,
    LIST,
    SET,
    /** By the block's label. */
    MAP
  }

  public static NestedSchema of(Nesting nesting, BlockSchema block) {
    return new NestedSchema(nesting, block, 0, 0);
  }

  public Type type() {
    return around(block.type());
  }

  Type constraint() {
    return around(block.constraint());
  }

  private Type around(Type object) {
    return switch (nesting) {
      case SINGLE, GROUP -> object;
      case LIST -> Type.list(object);
      case SET -> Type.set(object);
      case MAP -> Type.map(object);
    };
  }

  /** The type as blocks, whose objects differ in type if an attribute is dynamic. */
  Type blocksType() {
    return (nesting == Nesting.LIST || nesting == Nesting.MAP) && Types.hasDynamic(block.type())
        ? Type.DYNAMIC
        : type();
  }

  Value markSensitive(Value value) {
    return nesting == Nesting.SINGLE || nesting == Nesting.GROUP
        ? block.markSensitive(value)
        : value.mapParts((step, element) -> block.markSensitive(element));
  }
}
