package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.any;
import static dev.sutler.language.function.FunctionParameter.container;
import static dev.sutler.language.function.FunctionParameter.number;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.function.FunctionParameter.Reach;
import dev.sutler.language.function.format.Graphemes;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Equality;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.NumberRange;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Unification;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.List;

/** Functions that ask something of a collection, or pick one value out of several. */
final class SearchFunctions {
  private SearchFunctions() {}

  static List<Builtin> all() {
    FunctionParameter bools =
        FunctionParameter.of("list", Type.list(Type.BOOL)).knownTo(Reach.OUTERMOST);
    FunctionParameter list = any("list").knownTo(Reach.OUTERMOST);
    return List.of(
        define("length", container("value").knownTo(Reach.NOTHING))
            .returns(Type.NUMBER, SearchFunctions::length),
        define("element", container("list"), number("index"))
            .returnsPart(SearchFunctions::element)
            .whilePending(SearchFunctions::pendingElement),
        define("one", list)
            .returnsPart(SearchFunctions::one)
            .whilePending(SearchFunctions::pendingOne),
        define("contains", list, any("value").knownTo(Reach.OUTERMOST))
            .returnsOnceTyped(Type.BOOL, SearchFunctions::contains),
        define("index", list, any("value").knownTo(Reach.OUTERMOST))
            .returnsOnceTyped(Type.NUMBER, SearchFunctions::index),
        define("alltrue", bools).returns(Type.BOOL, SearchFunctions::allTrue),
        define("anytrue", bools).returns(Type.BOOL, arguments -> anyTrue(arguments.elements(0))),
        define("coalesce", any("values").orNull().knownTo(Reach.NOTHING).times(Count.AT_LEAST_ONE))
            .returns(Type.DYNAMIC, SearchFunctions::coalesce),
        define(
                "coalescelist",
                any("lists").orNull().knownTo(Reach.NOTHING).times(Count.AT_LEAST_ONE))
            .returns(Type.DYNAMIC, SearchFunctions::coalesceList));
  }

  private static Value pendingElement(FunctionArguments arguments) {
    FunctionArguments shaped = arguments.shaped();
    shaped.requireOrder(0);
    if (shaped.get(0).type() instanceof Type.ListOf list) {
      return Value.unknown(list.element());
    }
    return shaped.get(0).isKnown() && shaped.get(1).isKnown()
        ? Value.unknown(element(shaped).type())
        : Value.unknown();
  }

  private static Value pendingOne(FunctionArguments arguments) {
    arguments.requireSequence(0);
    if (arguments.get(0).type() instanceof Type.CollectionOf collection) {
      return Value.unknown(collection.element());
    }
    FunctionArguments shaped = arguments.shaped();
    return Value.unknown(shaped.get(0).isKnown() ? one(shaped).type() : Type.DYNAMIC);
  }

  private static Value length(FunctionArguments arguments) {
    Value value = arguments.get(0);
    Type type = value.type();
    if (type instanceof Type.TupleOf || type instanceof Type.ObjectOf) {
      return Value.of(value.isKnown() ? value.size() : Types.members(type).size());
    }
    arguments.require(
        !type.equals(Type.NUMBER) && !type.equals(Type.BOOL),
        0,
        "only a string or a collection has a length");
    if (!value.isSizeKnown()) {
      Refinements certain = value.refinements();
      int least =
          type.equals(Type.STRING) ? new Graphemes(certain.prefix()).count() : certain.minLength();
      Real most =
          certain.maxLength() == Integer.MAX_VALUE
              ? NumberRange.ANY.max()
              : Real.of(certain.maxLength());
      NumberRange range =
          Types.isDynamic(type) ? NumberRange.ANY : new NumberRange(Real.of(least), most);
      return most.equals(range.min())
          ? Value.of(most)
          : Value.unknown(Type.NUMBER, Refinements.NOT_NULL.withRange(range));
    }
    return Value.of(
        type.equals(Type.STRING) ? new Graphemes(value.asString()).count() : value.size());
  }

  /** The index wraps around at both ends. */
  private static Value element(FunctionArguments arguments) {
    List<Value> elements = arguments.indexed(0);
    arguments.require(!elements.isEmpty(), 0, "the list is empty");
    return elements.get(
        Math.floorMod(arguments.read(1, Value::asLong).longValue(), elements.size()));
  }

  private static Value one(FunctionArguments arguments) {
    List<Value> elements = arguments.elements(0);
    Type element = Types.element(arguments.get(0).type());
    if (!arguments.get(0).isSizeKnown()) {
      return Value.unknown(element);
    }
    arguments.require(elements.size() <= 1, 0, "there is more than one element");
    return elements.isEmpty() ? Value.nullOf(element) : elements.get(0);
  }

  private static Value contains(FunctionArguments arguments) {
    return anyTrue(
        arguments.elements(0).stream()
            .map(element -> Equality.of(element, arguments.get(1)))
            .toList());
  }

  private static Value index(FunctionArguments arguments) {
    List<Value> elements = arguments.indexed(0);
    for (int i = 0; i < elements.size(); i++) {
      Value equal = Equality.of(elements.get(i), arguments.get(1));
      if (!equal.isKnown() || equal.asBool()) {
        return equal.isKnown() ? Value.of(i) : Value.unknown(Type.NUMBER, Refinements.NOT_NULL);
      }
    }
    throw new ArgumentException(1, "the value is not in the list");
  }

  private static Value allTrue(FunctionArguments arguments) {
    for (Value element : arguments.elements(0)) {
      if (!element.equals(Value.of(true))) {
        return element.isKnown() ? Value.of(false) : Value.unknown(Type.BOOL, Refinements.NOT_NULL);
      }
    }
    return Value.of(true);
  }

  private static Value anyTrue(List<Value> truths) {
    boolean found = truths.contains(Value.of(true));
    return found || truths.stream().allMatch(Value::isKnown)
        ? Value.of(found)
        : Value.unknown(Type.BOOL, Refinements.NOT_NULL);
  }

  /** The first value that is neither null nor the empty string, in the type that all share. */
  private static Value coalesce(FunctionArguments arguments) {
    Type shared =
        Unification.unify(arguments.all().stream().map(Value::type).toList())
            .orElseThrow(() -> new ValueException("all arguments must convert to one type"));
    for (Value given : arguments.all()) {
      Value value = convertedOrNull(given, shared);
      if (!value.isNull() && !value.equals(Value.of(""))) {
        return value.isKnown() ? value : Value.unknown(shared, Refinements.NOT_NULL);
      }
    }
    throw new ValueException("every argument is null or the empty string");
  }

  /**
   * Terraform skips a value whose type fits and whose content does not, such as a map that lacks a
   * key.
   */
  private static Value convertedOrNull(Value value, Type type) {
    try {
      return Conversion.convert(value, type);
    } catch (Limits.Exceeded failure) {
      throw failure;
    } catch (ValueException unfit) {
      return Value.ofNull();
    }
  }

  private static Value coalesceList(FunctionArguments arguments) {
    for (int i = 0; i < arguments.size() && arguments.get(i).isKnown(); i++) {
      arguments.require(Types.isIndexed(arguments.get(i).type()), i, "a list or tuple is needed");
    }
    Value found =
        arguments.all().stream()
            .filter(list -> !list.isKnown() || (!list.isNull() && list.size() > 0))
            .findFirst()
            .orElseThrow(() -> new ValueException("every list is empty"));
    return found.isKnown() ? found : Value.unknown();
  }
}
