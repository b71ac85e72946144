package dev.sutler.terraform.provider;

import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares the objects that a provider plans and makes. Marks play no part. */
public final class ObjectChecks {
  private ObjectChecks() {}

  /**
   * Where a later plan, or the object that was made, is not what {@code planned} promised. What was
   * unknown may be anything that its refinements allow.
   */
  public static List<ValuePath> departures(Value planned, Value actual) {
    List<ValuePath> found = new ArrayList<>();
    compare(ValuePath.ROOT, planned.deepUnmarked(), actual.deepUnmarked(), found);
    return found;
  }

  /**
   * Whether a path that a provider says cannot change in place does change. Of a write-only
   * attribute, only the provider can tell.
   */
  public static boolean forcesReplacement(
      BlockSchema block, ValuePath path, Value prior, Value planned) {
    Value before = prior;
    Value after = planned;
    BlockSchema inside = block;
    boolean writeOnly = false;
    for (ValuePath.Step step : path.steps()) {
      before = NestedObjects.part(before, step);
      after = NestedObjects.part(after, step);
      if (step instanceof ValuePath.Attribute named) {
        AttributeSchema attribute = inside.attributes().get(named.name());
        writeOnly |= attribute != null && attribute.writeOnly();
        inside =
            NestedObjects.under(inside, named.name())
                .map(NestedSchema::block)
                .orElse(BlockSchema.of(Map.of()));
      }
    }
    return !prior.isNull() && (writeOnly || !same(before.deepUnmarked(), after.deepUnmarked()));
  }

  /** The value as a state can hold it. */
  public static Value unknownsAsNull(Value value) {
    if (value.isWhollyKnown()) {
      return value;
    }
    return value.isKnown()
        ? value.mapParts((step, part) -> unknownsAsNull(part))
        : Value.nullOf(value.type());
  }

  /** Equality in which all nulls are alike, and all unknowns: providers drop refinements. */
  static boolean same(Value left, Value right) {
    if (!left.isPresent() || !right.isPresent()) {
      return left.isNull() == right.isNull() && left.isKnown() == right.isKnown();
    }
    if (left.equals(right)) {
      return true;
    }
    if (!haveSameShape(left, right)) {
      return false;
    }
    if (left.type() instanceof Type.SetOf) {
      return covers(left, right) && covers(right, left);
    }
    return NestedObjects.parts(left).entrySet().stream()
        .allMatch(part -> same(part.getValue(), NestedObjects.part(right, part.getKey())));
  }

  private static void compare(ValuePath path, Value planned, Value actual, List<ValuePath> found) {
    boolean kept;
    if (!planned.isKnown()) {
      kept = fits(planned.refinements(), actual);
    } else if (planned.isNull() || !actual.isPresent()) {
      kept = same(planned, actual);
    } else if (planned.type() instanceof Type.SetOf) {
      kept =
          planned.isWhollyKnown()
              ? same(planned, actual)
              : Types.isSequence(actual.type())
                  && planned.elements().stream()
                      .filter(Value::isWhollyKnown)
                      .allMatch(element -> holds(actual, element));
    } else if (haveSameShape(planned, actual)) {
      NestedObjects.parts(planned)
          .forEach(
              (step, part) ->
                  compare(path.then(step), part, NestedObjects.part(actual, step), found));
      return;
    } else {
      kept = planned.equals(actual);
    }
    if (!kept) {
      found.add(path);
    }
  }

  private static boolean fits(Refinements promised, Value actual) {
    if (!actual.isPresent()) {
      return !(actual.isNull() && promised.notNull());
    }
    Refinements found = actual.refinements();
    return found.prefix().startsWith(promised.prefix())
        && found.maxLength() >= promised.minLength()
        && found.minLength() <= promised.maxLength()
        && !found.range().isBelow(promised.range())
        && !promised.range().isBelow(found.range());
  }

  private static boolean haveSameShape(Value left, Value right) {
    if (Types.isMapping(left.type()) && Types.isMapping(right.type())) {
      return left.attributes().keySet().equals(right.attributes().keySet());
    }
    return Types.isSequence(left.type())
        && Types.isSequence(right.type())
        && left.size() == right.size();
  }

  private static boolean covers(Value set, Value other) {
    return other.elements().stream().allMatch(element -> holds(set, element));
  }

  private static boolean holds(Value set, Value wanted) {
    return set.elements().stream().anyMatch(element -> same(element, wanted));
  }
}
