package dev.sutler.activities.provider;

import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The attributes of a resource type, by name. */
public record ResourceSchema(long version, Map<String, AttributeSchema> attributes) {

  public ResourceSchema {
    attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
  }

  /** An object with one value for each attribute. */
  public Value object(BiFunction<String, AttributeSchema, Value> valueOf) {
    Map<String, Value> values = new HashMap<>();
    attributes.forEach((name, attribute) -> values.put(name, valueOf.apply(name, attribute)));
    return Value.object(values);
  }

  /** An object of which nothing is known but its attributes' types. */
  public Value unknownObject() {
    return object((name, attribute) -> Value.unknown(attribute.type()));
  }

  /** The configuration, with the computed attributes that it leaves out as they were before. */
  public Value propose(Value prior, Value configuration) {
    return object(
        (name, attribute) -> {
          Value configured = configuration.attribute(name).orElseThrow();
          boolean computed =
              attribute.presence() == AttributeSchema.Presence.COMPUTED
                  || attribute.presence() == AttributeSchema.Presence.OPTIONAL_COMPUTED;
          return computed && configured.isNull() && !prior.isNull()
              ? prior.attribute(name).orElse(configured)
              : configured;
        });
  }

  /** Marks what the schema calls sensitive, and whatever is marked in {@code like}. */
  public Value mark(Value object, Value like) {
    List<Marks.AtPath> marks = new ArrayList<>(Marks.byPath(like));
    attributes.forEach(
        (name, attribute) -> {
          if (attribute.sensitive()) {
            marks.add(
                new Marks.AtPath(
                    ValuePath.ROOT.then(new ValuePath.Attribute(name)), Set.of(Mark.SENSITIVE)));
          }
        });
    return Marks.apply(object, marks);
  }
}
