package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.container;
import static dev.sutler.language.function.FunctionParameter.string;
import static dev.sutler.language.function.FunctionParameter.untouched;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.function.FunctionParameter.Reach;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Functions on maps and objects. A map gives maps and lists, an object objects and tuples. */
final class MapFunctions {
  private static final Type STRING_LISTS = Type.map(Type.list(Type.STRING));

  private MapFunctions() {}

  static List<Builtin> all() {
    return List.of(
        define("keys", container("map").knownTo(Reach.NOTHING))
            .returns(Type.DYNAMIC, MapFunctions::keys),
        define("values", container("map"))
            .returnsTypeOf(MapFunctions::valuesType, MapFunctions::values),
        define(
                "lookup",
                container("map"),
                string("key"),
                untouched("default").times(Count.OPTIONAL))
            .returnsPart(MapFunctions::lookup)
            .whilePending(arguments -> Value.unknown(lookupType(arguments))),
        define("merge", container("maps").orNull().times(Count.ANY))
            .returnsTypeOf(MapFunctions::mergeType, MapFunctions::merge),
        define("zipmap", FunctionParameter.of("keys", Type.list(Type.STRING)), container("values"))
            .returnsTypeOf(MapFunctions::zipType, MapFunctions::zip),
        define("transpose", FunctionParameter.of("map", STRING_LISTS))
            .returns(STRING_LISTS, MapFunctions::transpose));
  }

  /** An object's keys are known from its type, even before its values are. */
  private static Value keys(FunctionArguments arguments) {
    arguments.requireMapping(0);
    Value map = arguments.get(0);
    if (map.type() instanceof Type.ObjectOf object) {
      return Value.tuple(object.attributes().keySet().stream().map(Value::of).toList());
    }
    if (!map.isKnown()) {
      return Value.unknown(
          map.type() instanceof Type.MapOf ? Type.list(Type.STRING) : Type.DYNAMIC,
          Refinements.NOT_NULL);
    }
    return Value.strings(List.copyOf(arguments.attributes(0).keySet()));
  }

  private static Type valuesType(FunctionArguments arguments) {
    arguments.requireMapping(0);
    Type type = arguments.get(0).type();
    return type instanceof Type.MapOf map
        ? Type.list(map.element())
        : type instanceof Type.ObjectOf ? Type.tuple(Types.members(type)) : Type.DYNAMIC;
  }

  private static Value values(FunctionArguments arguments) {
    List<Value> values = List.copyOf(arguments.attributes(0).values());
    return arguments.get(0).type() instanceof Type.MapOf map
        ? Value.list(map.element(), values)
        : Value.tuple(values);
  }

  private static Type lookupType(FunctionArguments arguments) {
    arguments.requireMapping(0);
    if (arguments.get(0).type() instanceof Type.MapOf map) {
      return map.element();
    }
    FunctionArguments shaped = arguments.shaped();
    return shaped.get(0).isKnown() && shaped.get(1).isKnown()
        ? lookup(shaped).type()
        : Type.DYNAMIC;
  }

  private static Value lookup(FunctionArguments arguments) {
    Value found = arguments.attributes(0).get(arguments.string(1));
    Type element = Types.element(arguments.get(0).type());
    Value fallback =
        arguments.size() == 3
            ? arguments.read(2, value -> Conversion.convert(value, element))
            : null;
    Value result = found != null ? found : fallback;
    if (result == null) {
      throw new ArgumentException(1, "there is no such key, and no default is given");
    }
    return result;
  }

  private static Optional<Type> sharedType(FunctionArguments arguments) {
    List<Type> types = arguments.all().stream().map(Value::type).distinct().toList();
    return types.size() == 1 ? Optional.of(types.get(0)) : Optional.empty();
  }

  private static Type mergeType(FunctionArguments arguments) {
    if (arguments.anyUntyped()) {
      return Type.DYNAMIC;
    }
    IntStream.range(0, arguments.size()).forEach(arguments::requireMapping);
    return sharedType(arguments)
        .or(() -> arguments.typeByShape(MapFunctions::merge))
        .orElse(Type.DYNAMIC);
  }

  private static Value merge(FunctionArguments arguments) {
    Map<String, Value> merged = new HashMap<>();
    boolean afterNull = false;
    for (int i = 0; i < arguments.size(); i++) {
      Value given = arguments.get(i);
      if (afterNull
          && Types.isSequence(given.type())
          && !given.isNull()
          && (given.size() == 0 || given.type() instanceof Type.SetOf)) {
        // Terraform checks no type after a bare null, and a set's elements are their own keys.
        arguments.strings(i).forEach(key -> merged.put(key, Value.of(key)));
      } else if (!afterNull || !given.isNull()) {
        arguments.requireMapping(i);
        merged.putAll(given.isNull() ? Map.of() : arguments.attributes(i));
      }
      afterNull |= Types.isDynamic(given.type());
    }
    return sharedType(arguments).orElse(Type.DYNAMIC) instanceof Type.MapOf map
        ? Value.map(map.element(), merged)
        : Value.object(merged);
  }

  private static Type zipType(FunctionArguments arguments) {
    arguments.requireOrder(1);
    if (arguments.get(1).type() instanceof Type.ListOf list) {
      return Type.map(list.element());
    }
    return arguments.get(0).isWhollyKnown()
        ? arguments.typeByShape(MapFunctions::zip).orElse(Type.DYNAMIC)
        : Type.DYNAMIC;
  }

  private static Value zip(FunctionArguments arguments) {
    List<String> keys = arguments.strings(0);
    List<Value> values = arguments.indexed(1);
    arguments.require(keys.size() == values.size(), 1, "there must be as many values as keys");
    Map<String, Value> entries = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      entries.put(keys.get(i), values.get(i));
    }
    return arguments.get(1).type() instanceof Type.ListOf list
        ? Value.map(list.element(), entries)
        : Value.object(entries);
  }

  private static Value transpose(FunctionArguments arguments) {
    Map<String, List<String>> holders = new HashMap<>();
    arguments
        .attributes(0)
        .forEach(
            (key, list) ->
                list.elements()
                    .forEach(
                        element ->
                            holders
                                .computeIfAbsent(element.asString(), text -> new ArrayList<>())
                                .add(key)));
    Map<String, Value> transposed = new HashMap<>();
    holders.forEach((text, keys) -> transposed.put(text, Value.strings(keys)));
    return Value.map(Type.list(Type.STRING), transposed);
  }
}
