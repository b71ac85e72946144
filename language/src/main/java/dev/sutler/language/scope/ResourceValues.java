package dev.sutler.language.scope;

import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.block.Repeatable;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Where an evaluator gets the values of resources. It is asked from the thread that evaluates. */
@FunctionalInterface
public interface ResourceValues {
  /** For checking a configuration apart from any state. */
  ResourceValues UNKNOWN = (module, resource) -> Value.unknown();

  /** What a reference to the whole resource yields, as {@link #gather} builds it. */
  Value valueOf(ModuleInstance module, ResourceConfig resource);

  /**
   * A block's instances as expressions see them: a tuple under count, an object under for_each,
   * else the one object. Keys of another kind are left out, and a missing instance is unknown.
   */
  static Value gather(Repeatable block, Map<InstanceKey, Value> instances) {
    if (block.count().isPresent()) {
      int length =
          instances.keySet().stream()
              .mapToInt(key -> key instanceof InstanceKey.Index index ? index.value() + 1 : 0)
              .max()
              .orElse(0);
      return Value.tuple(
          IntStream.range(0, length)
              .mapToObj(index -> instances.getOrDefault(InstanceKey.of(index), Value.unknown()))
              .toList());
    }
    if (block.forEach().isEmpty()) {
      return instances.getOrDefault(InstanceKey.NONE, Value.unknown());
    }
    Map<String, Value> byName = new HashMap<>();
    instances.forEach(
        (key, object) -> {
          if (key instanceof InstanceKey.Name name) {
            byName.put(name.value(), object);
          }
        });
    return Value.object(byName);
  }
}
