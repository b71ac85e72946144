package dev.sutler.terraform.scope;

import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.provider.NestedObjects;
import java.util.List;
import java.util.Optional;

/** Follows paths as a user writes them, where a name and a key in brackets mean the same. */
public final class ValuePaths {
  private ValuePaths() {}

  /** The part at the path, the unknown in which it ends, or nothing if it leads nowhere. */
  public static Optional<Value> at(Value value, ValuePath path) {
    Optional<Value> part = Optional.of(value);
    for (ValuePath.Step step : path.steps()) {
      part = part.flatMap(outer -> outer.isKnown() ? into(outer, step) : Optional.of(outer));
    }
    return part;
  }

  static Optional<Value> into(Value value, ValuePath.Step step) {
    if (!value.isPresent()) {
      return Optional.empty();
    }
    if (Types.isMapping(value.type())) {
      return value.attribute(NestedObjects.nameOf(step));
    }
    return step instanceof ValuePath.Index index
            && Types.isIndexed(value.type())
            && index.index() < value.size()
        ? Optional.of(value.elements().get(index.index()))
        : Optional.empty();
  }

  /** Whether values of the type can have a part at the path. */
  static boolean exists(Type type, List<ValuePath.Step> steps) {
    if (steps.isEmpty() || Types.isDynamic(type)) {
      return true;
    }
    List<ValuePath.Step> rest = steps.subList(1, steps.size());
    if (type instanceof Type.ObjectOf object) {
      Type part = object.attributes().get(NestedObjects.nameOf(steps.get(0)));
      return part != null && exists(part, rest);
    }
    boolean fits =
        Types.isMapping(type) || (Types.isIndexed(type) && steps.get(0) instanceof ValuePath.Index);
    return fits && Types.members(type).stream().anyMatch(member -> exists(member, rest));
  }
}
