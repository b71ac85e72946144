package dev.sutler.language.function;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The arguments of one call, converted to their parameters' types. Failures name the argument. */
record FunctionArguments(List<Value> all) {
  Value get(int position) {
    return all.get(position);
  }

  int size() {
    return all.size();
  }

  List<Value> from(int position) {
    return all.subList(position, all.size());
  }

  String string(int position) {
    return get(position).asString();
  }

  Real real(int position) {
    return get(position).asReal();
  }

  int integer(int position) {
    return read(position, Value::asInt);
  }

  /** The elements of a list, set or tuple. */
  List<Value> elements(int position) {
    return read(position, Value::elements);
  }

  /** The elements of a list or tuple. */
  List<Value> indexed(int position) {
    requireOrder(position);
    return elements(position);
  }

  /** Refuses what is not a list or tuple, and never will be. */
  void requireOrder(int position) {
    require(
        !(get(position).type() instanceof Type.SetOf),
        position,
        "a set has no order: convert it with tolist");
    requireKind(position, Types::isIndexed, "a list or tuple");
  }

  /** Refuses what is not a list, set or tuple, and never will be. */
  void requireSequence(int position) {
    requireKind(position, Types::isSequence, "a list, set or tuple");
  }

  /** Refuses what is not a map or object, and never will be. */
  void requireMapping(int position) {
    requireKind(position, Types::isMapping, "a map or object");
  }

  private void requireKind(int position, Predicate<Type> fits, String kind) {
    Type type = get(position).type();
    require(
        fits.test(type) || Types.isDynamic(type),
        position,
        kind + " is needed, but this is " + Types.describe(type));
  }

  boolean whollyKnown() {
    return all.stream().allMatch(Value::isWhollyKnown);
  }

  /** Whether one is a bare null, or an unknown of any type. */
  boolean anyUntyped() {
    return all.stream().map(Value::type).anyMatch(Types::isDynamic);
  }

  /** With each unknown tuple or object opened into unknown parts, which its type spells out. */
  FunctionArguments shaped() {
    return new FunctionArguments(
        all.stream().map(value -> value.isKnown() ? value : open(value)).toList());
  }

  /** The type that a body gives for the {@link #shaped} arguments, if that is enough to run it. */
  Optional<Type> typeByShape(Builtin.Body body) {
    FunctionArguments shaped = shaped();
    return !anyUntyped() && shaped.all.stream().allMatch(Value::isKnown)
        ? Optional.of(body.apply(shaped).type())
        : Optional.empty();
  }

  private static Value open(Value unknown) {
    if (unknown.type() instanceof Type.ObjectOf object) {
      Map<String, Value> parts = new HashMap<>();
      object.attributes().forEach((name, type) -> parts.put(name, Value.unknown(type)));
      return Value.object(parts);
    }
    return unknown.type() instanceof Type.TupleOf tuple
        ? Value.tuple(tuple.elements().stream().map(Value::unknown).toList())
        : unknown;
  }

  List<String> strings(int position) {
    return read(position, list -> list.elements().stream().map(Value::asString).toList());
  }

  Map<String, Value> attributes(int position) {
    return read(position, Value::attributes);
  }

  /** Interprets one argument, which is blamed if that fails. */
  <T> T read(int position, Function<Value, T> reader) {
    try {
      return reader.apply(get(position));
    } catch (Limits.Exceeded failure) {
      throw failure;
    } catch (ValueException failure) {
      throw new ArgumentException(position, String.valueOf(failure.getMessage()));
    }
  }

  void require(boolean holds, int position, String problem) {
    if (!holds) {
      throw new ArgumentException(position, problem);
    }
  }
}
