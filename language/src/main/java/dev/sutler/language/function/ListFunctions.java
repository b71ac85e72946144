package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.container;
import static dev.sutler.language.function.FunctionParameter.number;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.function.FunctionParameter.Reach;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Equality;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Unification;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Functions that make one sequence from others. */
final class ListFunctions {
  private static final Type ANY_LIST = Type.list(Type.DYNAMIC);
  private static final int MAX_RANGE = 1024;

  private ListFunctions() {}

  static List<Builtin> all() {
    FunctionParameter strings = FunctionParameter.of("list", Type.list(Type.STRING));
    FunctionParameter list = FunctionParameter.of("list", ANY_LIST);
    return List.of(
        define("concat", container("lists").times(Count.AT_LEAST_ONE))
            .returnsTypeOf(ListFunctions::concatType, ListFunctions::concat),
        define("flatten", container("list")).returns(Type.DYNAMIC, ListFunctions::flatten),
        define("reverse", container("list"))
            .returnsTypeOf(
                arguments ->
                    arguments.typeByShape(ListFunctions::reverse).orElse(listType(arguments)),
                ListFunctions::reverse),
        define("slice", container("list"), number("start"), number("end"))
            .returnsTypeOf(ListFunctions::sliceType, ListFunctions::slice),
        define(
                "chunklist",
                list.knownTo(Reach.OUTERMOST).unmarkedTo(Reach.OUTERMOST),
                number("size"))
            .returnsTypeOf(arguments -> Type.list(listType(arguments)), ListFunctions::chunks),
        define("distinct", list)
            .returnsTypeOf(
                ListFunctions::listType,
                arguments ->
                    like(arguments.get(0), arguments.elements(0).stream().distinct().toList())),
        define("compact", strings)
            .returnsStrings(
                arguments ->
                    arguments.elements(0).stream()
                        .filter(Value::isPresent)
                        .map(Value::asString)
                        .filter(text -> !text.isEmpty())
                        .toList()),
        define("sort", strings.knownTo(Reach.NOTHING))
            .returns(Type.list(Type.STRING), ListFunctions::sort),
        define(
                "matchkeys",
                FunctionParameter.of("values", ANY_LIST).knownTo(Reach.OUTERMOST),
                FunctionParameter.of("keys", ANY_LIST).knownTo(Reach.OUTERMOST),
                FunctionParameter.of("search", ANY_LIST).knownTo(Reach.OUTERMOST))
            .returnsTypeOf(ListFunctions::listType, ListFunctions::matchKeys),
        define(
                "range",
                number("start_or_limit"),
                number("limit").times(Count.OPTIONAL),
                number("step").times(Count.OPTIONAL))
            .returns(Type.list(Type.NUMBER), ListFunctions::range));
  }

  private static Type listType(FunctionArguments arguments) {
    arguments.requireSequence(0);
    return arguments.get(0).type() instanceof Type.CollectionOf collection
        ? Type.list(collection.element())
        : Type.DYNAMIC;
  }

  /** A list if the model is a list or set, else a tuple. */
  private static Value like(Value model, List<Value> elements) {
    return model.type() instanceof Type.CollectionOf collection
        ? Value.list(collection.element(), elements)
        : Value.tuple(elements);
  }

  private static Optional<Type> sharedListType(FunctionArguments arguments) {
    List<Type> types = arguments.all().stream().map(Value::type).toList();
    return types.stream().allMatch(Type.ListOf.class::isInstance)
        ? Unification.unify(types)
        : Optional.empty();
  }

  private static Type concatType(FunctionArguments arguments) {
    if (arguments.anyUntyped()) {
      return Type.DYNAMIC;
    }
    for (int i = 0; i < arguments.size(); i++) {
      arguments.requireOrder(i);
      if (sharedListType(arguments).isEmpty()
          && !arguments.get(i).isKnown()
          && arguments.get(i).type() instanceof Type.ListOf) {
        return Type.DYNAMIC;
      }
    }
    return sharedListType(arguments)
        .or(() -> arguments.typeByShape(ListFunctions::concat))
        .orElse(Type.DYNAMIC);
  }

  private static Value concat(FunctionArguments arguments) {
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      elements.addAll(arguments.indexed(i));
      Limits.checkElements(elements.size());
    }
    return Conversion.convert(
        Value.tuple(elements), sharedListType(arguments).orElse(Type.DYNAMIC));
  }

  private static Value flatten(FunctionArguments arguments) {
    if (Types.isMapping(arguments.get(0).type()) && !arguments.whollyKnown()) {
      // Terraform only refuses a map or object once it is known, and until then flattens its
      // values.
      return flatten(
          new FunctionArguments(List.of(Value.tuple(List.copyOf(arguments.get(0).parts())))));
    }
    List<Value> leaves = new ArrayList<>();
    Set<Mark> marks = EnumSet.noneOf(Mark.class);
    boolean known = arguments.read(0, list -> gather(list, leaves, marks));
    return (known ? Value.tuple(leaves) : Value.unknown()).withMarks(marks);
  }

  /** False if something unknown may hide more elements. */
  private static boolean gather(Value sequence, List<Value> leaves, Set<Mark> marks) {
    marks.addAll(sequence.marks());
    if (!sequence.isKnown()) {
      return false;
    }
    boolean known = sequence.isSizeKnown();
    for (Value element : sequence.elements()) {
      if (!element.isNull() && (Types.isSequence(element.type()) || mayBeSequence(element))) {
        known &= gather(element, leaves, marks);
      } else {
        leaves.add(element);
      }
    }
    return known;
  }

  /** Terraform takes a marked value of unknown type for a leaf, and a count can rest on that. */
  private static boolean mayBeSequence(Value element) {
    return Types.isDynamic(element.type()) && element.marks().isEmpty();
  }

  /** One unknown string could sort anywhere, which leaves only the length known. */
  private static Value sort(FunctionArguments arguments) {
    Value list = arguments.get(0);
    return list.isWhollyKnown()
        ? Value.strings(arguments.strings(0).stream().sorted(Text.ORDER).toList())
        : Refinements.NOT_NULL
            .withLength(list.refinements().minLength(), list.refinements().maxLength())
            .toValue(list.type());
  }

  private static Value reverse(FunctionArguments arguments) {
    List<Value> elements = new ArrayList<>(arguments.elements(0));
    Collections.reverse(elements);
    return like(arguments.get(0), elements);
  }

  private static Type sliceType(FunctionArguments arguments) {
    arguments.requireOrder(0);
    return arguments.typeByShape(ListFunctions::slice).orElse(listType(arguments));
  }

  private static Value slice(FunctionArguments arguments) {
    List<Value> elements = arguments.indexed(0);
    int start = arguments.integer(1);
    int end = arguments.integer(2);
    arguments.require(
        end >= 0 && end <= elements.size(),
        2,
        "the end must lie between 0 and the length of the list");
    arguments.require(start >= 0 && start <= end, 1, "the start must lie between 0 and the end");
    return like(arguments.get(0), elements.subList(start, end));
  }

  /** A size of 0 gives one chunk. */
  private static Value chunks(FunctionArguments arguments) {
    List<Value> elements = arguments.elements(0);
    int size = arguments.integer(1);
    arguments.require(size >= 0, 1, "the size cannot be negative");
    int step = size == 0 ? elements.size() : Math.min(size, elements.size());
    List<Value> chunks = new ArrayList<>();
    for (int start = 0; start < elements.size(); start += step) {
      chunks.add(
          like(arguments.get(0), elements.subList(start, Math.min(start + step, elements.size()))));
    }
    return Value.list(arguments.get(0).type(), chunks);
  }

  private static Value matchKeys(FunctionArguments arguments) {
    Type shared =
        Unification.unify(List.of(arguments.get(1).type(), arguments.get(2).type()))
            .orElseThrow(
                () ->
                    new ArgumentException(
                        2, "the keys and those to search for must have one type"));
    List<Value> values = arguments.elements(0);
    List<Value> keys = Conversion.convert(arguments.get(1), shared).elements();
    Value search = Conversion.convert(arguments.get(2), shared);
    arguments.require(keys.size() == values.size(), 1, "there must be as many keys as values");
    if (!search.isKnown()
        || (search.size() > 0
            && !(arguments.get(0).isWhollyKnown() && arguments.get(1).isWhollyKnown()))) {
      return Value.unknown(listType(arguments), Refinements.NOT_NULL);
    }
    Set<Value> known = new HashSet<>(search.elements());
    boolean undecided =
        !search.isWhollyKnown() && keys.stream().anyMatch(key -> isUndecided(key, search));
    // Terraform gives an empty list, not an unknown one, and a count may rest on that.
    return like(
        arguments.get(0),
        IntStream.range(0, undecided ? 0 : keys.size())
            .filter(i -> known.contains(keys.get(i)))
            .mapToObj(values::get)
            .toList());
  }

  /** Whether the search meets something that may be the key before something that is. */
  private static boolean isUndecided(Value key, Value search) {
    return search.elements().stream()
        .map(wanted -> Equality.of(key, wanted))
        .filter(equal -> !equal.equals(Value.of(false)))
        .limit(1)
        .anyMatch(equal -> !equal.isKnown());
  }

  private static Value range(FunctionArguments arguments) {
    Real start = arguments.size() == 1 ? Real.of(0) : arguments.real(0);
    Real limit = arguments.real(arguments.size() == 1 ? 0 : 1);
    Real step =
        arguments.size() == 3 ? arguments.real(2) : Real.of(limit.compareTo(start) < 0 ? -1 : 1);
    int direction = step.signum() < 0 ? -1 : 1;
    arguments.require(
        limit.compareTo(start) * direction >= 0, 2, "the step leads away from the limit");
    List<Value> numbers = new ArrayList<>();
    for (Real number = start; limit.compareTo(number) * direction > 0; number = number.add(step)) {
      if (numbers.size() == MAX_RANGE) {
        throw new ValueException("a range holds at most " + MAX_RANGE + " numbers");
      }
      numbers.add(Value.of(number));
    }
    return Value.list(Type.NUMBER, numbers);
  }
}
