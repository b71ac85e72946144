package dev.sutler.language.schema;

import dev.sutler.language.body.DynamicBlock;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.value.Type;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets a list or set of objects be written as blocks, as the {@code ingress} of a security group
 * is. Older providers declare such blocks as attributes.
 */
final class AttributeBlocks {
  private AttributeBlocks() {}

  /** The schema in which the attributes that the body writes as blocks are block types. */
  static BlockSchema adapt(BlockSchema schema, Body body) {
    if (body.blocks().isEmpty()) {
      return schema;
    }
    Map<String, AttributeSchema> attributes = new HashMap<>(schema.attributes());
    Map<String, NestedSchema> blocks = new HashMap<>(schema.blocks());
    for (Block block : body.blocks()) {
      String name = DynamicBlock.typeGivenBy(block);
      AttributeSchema attribute = attributes.get(name);
      if (attribute != null
          && attribute.nested().isEmpty()
          && attribute.usage() != AttributeSchema.Usage.COMPUTED
          && !(attribute.type() instanceof Type.MapOf)
          && attribute.type() instanceof Type.CollectionOf collection
          && collection.element() instanceof Type.ObjectOf object) {
        Map<String, AttributeSchema> inside = new HashMap<>();
        object.attributes().forEach((key, type) -> inside.put(key, AttributeSchema.optional(type)));
        attributes.remove(name);
        blocks.put(
            name,
            NestedSchema.of(
                collection instanceof Type.SetOf
                    ? NestedSchema.Nesting.SET
                    : NestedSchema.Nesting.LIST,
                BlockSchema.of(inside)));
      }
    }
    return new BlockSchema(attributes, blocks);
  }
}
