package dev.sutler.activities.plan;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.config.NestedSchema;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** As much of a schema as it takes to show an object without its provider: the nested blocks. */
public record Layout(Map<String, Nested> blocks) {
  public static final Layout FLAT = new Layout(Map.of());

  /** One type of nested block. */
  public record Nested(NestedSchema.Nesting nesting, Layout layout) {}

  public Layout {
    blocks = Collections.unmodifiableMap(new TreeMap<>(blocks));
  }

  /** Those of the configuration's types that have nested blocks, by {@link #keyOf}. */
  static Map<String, Layout> of(Blueprint blueprint) {
    Map<String, Layout> layouts = new HashMap<>();
    for (ResourceBlock block : blueprint.blocks()) {
      layouts.computeIfAbsent(keyOf(block.address()), key -> of(block.type().schema().block()));
    }
    layouts.values().removeIf(FLAT::equals);
    return layouts;
  }

  private static Layout of(BlockSchema schema) {
    Map<String, Nested> blocks = new HashMap<>();
    schema
        .blocks()
        .forEach(
            (name, nested) -> blocks.put(name, new Nested(nested.nesting(), of(nested.block()))));
    return new Layout(blocks);
  }

  /** A resource type and a data source may share a name. */
  static String keyOf(BlockAddress block) {
    return block.mode() + " " + block.type();
  }
}
