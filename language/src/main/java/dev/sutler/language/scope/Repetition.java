package dev.sutler.language.scope;

import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Map;

/**
 * One instance of a block, as count or for_each makes it.
 *
 * @param eachValue {@code each.value}; a null without for_each
 */
public record Repetition(InstanceKey key, Value eachValue) {
  /** An instance of which only the key is known. */
  public static Repetition of(InstanceKey key) {
    return new Repetition(key, Value.ofNull());
  }

  /** The root names that this instance adds to a scope: {@code count}, {@code each} or neither. */
  public Map<String, Value> names() {
    if (key instanceof InstanceKey.Index index) {
      return Map.of("count", count(Value.of(index.value())));
    }
    return key instanceof InstanceKey.Name name
        ? Map.of("each", each(Value.of(name.value()), eachValue))
        : Map.of();
  }

  /** {@code count} and {@code each} for checking a block whatever its instances. */
  public static Map<String, Value> unknownNames() {
    return Map.of(
        "count",
        count(Value.unknown(Type.NUMBER)),
        "each",
        each(Value.unknown(Type.STRING), Value.unknown()));
  }

  private static Value count(Value index) {
    return Value.object(Map.of("index", index));
  }

  private static Value each(Value key, Value value) {
    return Value.object(Map.of("key", key, "value", value));
  }
}
