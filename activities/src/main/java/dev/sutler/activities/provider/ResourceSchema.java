package dev.sutler.activities.provider;

import dev.sutler.language.config.AttributeSchema;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Value;
import java.util.HashMap;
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
    return TidyObjects.withoutWriteOnly(block, object);
  }

  /** The object with absent blocks empty, as a configuration has them. Legacy SDKs give nulls. */
  public Value normalize(Value object) {
    return TidyObjects.normalize(block, object);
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
}
