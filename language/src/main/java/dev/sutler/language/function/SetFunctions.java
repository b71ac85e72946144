package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.container;

import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Unification;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiConsumer;

/** Set algebra. The sets are first converted to one element type. */
final class SetFunctions {
  private static final FunctionParameter SET = FunctionParameter.of("set", Type.set(Type.DYNAMIC));
  private static final int MAX_BOUNDED_FACTOR = 1024;

  private SetFunctions() {}

  static List<Builtin> all() {
    FunctionParameter sets = SET.times(Count.AT_LEAST_ONE);
    return List.of(
        operation(
            define("setunion", sets.knownTo(FunctionParameter.Reach.OUTERMOST)), List::addAll),
        operation(
            define("setintersection", sets), (kept, other) -> kept.retainAll(new HashSet<>(other))),
        operation(
            define("setsubtract", SET, SET), (kept, other) -> kept.removeAll(new HashSet<>(other))),
        define("setproduct", container("first"), container("others").times(Count.AT_LEAST_ONE))
            .returns(Type.DYNAMIC, SetFunctions::product)
            .whilePending(
                arguments -> arguments.anyUntyped() ? Value.unknown() : product(arguments)));
  }

  private static Builtin operation(
      Builtin.Signature signature, BiConsumer<List<Value>, List<Value>> combine) {
    return signature.returnsTypeOf(
        arguments -> Type.set(elementType(arguments)),
        arguments -> {
          Type element = elementType(arguments);
          List<List<Value>> sets =
              arguments.all().stream()
                  .<List<Value>>map(
                      set -> new ArrayList<>(Conversion.convert(set, Type.set(element)).elements()))
                  .toList();
          sets.subList(1, sets.size()).forEach(other -> combine.accept(sets.get(0), other));
          return Value.set(element, sets.get(0));
        });
  }

  /** An empty set written as [] has no element type, and no say in that of the result. */
  private static Type elementType(FunctionArguments arguments) {
    List<Type> types =
        arguments.all().stream()
            .filter(
                set ->
                    !Types.isDynamic(Types.element(set.type()))
                        || (!set.isKnown() || set.elements().contains(Value.ofNull())))
            .map(set -> Types.element(set.type()))
            .toList();
    return types.isEmpty()
        ? Type.DYNAMIC
        : Unification.unify(types)
            .orElseThrow(
                () -> new ValueException("the elements of all sets must convert to one type"));
  }

  /** Every combination, the last argument varying fastest: a set if any argument is one. */
  private static Value product(FunctionArguments arguments) {
    List<Value> factors = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      factors.add(arguments.read(i, value -> Conversion.convert(value, Type.list(Type.DYNAMIC))));
    }
    Type row =
        Type.tuple(factors.stream().map(factor -> Types.members(factor.type()).get(0)).toList());
    boolean set = arguments.all().stream().anyMatch(value -> value.type() instanceof Type.SetOf);
    if (!arguments.all().stream().allMatch(Value::isSizeKnown)) {
      return productLength(arguments).toValue(set ? Type.set(row) : Type.list(row));
    }
    List<Value> rows =
        factors.stream().anyMatch(factor -> factor.size() == 0) ? List.of() : combinations(factors);
    return set ? Value.set(row, rows) : Value.list(row, rows);
  }

  /**
   * Terraform bounds the length of a small product, and takes one that can have a row to have one.
   */
  private static Refinements productLength(FunctionArguments arguments) {
    int most = 1;
    for (Value factor : arguments.all()) {
      int length =
          factor.type() instanceof Type.TupleOf tuple
              ? tuple.elements().size()
              : factor.refinements().maxLength();
      if ((factor.isKnown() && !factor.isSizeKnown())
          || length > MAX_BOUNDED_FACTOR
          || most * length > 2 * MAX_BOUNDED_FACTOR) {
        return Refinements.NOT_NULL;
      }
      most *= length;
    }
    return Refinements.NOT_NULL.withLength(Math.min(1, most), most);
  }

  private static List<Value> combinations(List<Value> factors) {
    long count = 1;
    for (Value factor : factors) {
      count *= factor.size();
      Limits.checkElements(count * factors.size());
    }
    List<Value> rows = new ArrayList<>();
    for (long index = 0; index < count; index++) {
      Value[] row = new Value[factors.size()];
      long rest = index;
      for (int i = row.length - 1; i >= 0; i--) {
        row[i] = factors.get(i).elements().get((int) (rest % factors.get(i).size()));
        rest /= factors.get(i).size();
      }
      rows.add(Value.tuple(List.of(row)));
    }
    return rows;
  }
}
