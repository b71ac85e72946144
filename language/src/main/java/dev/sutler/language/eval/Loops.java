package dev.sutler.language.eval;

import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** For expressions, for directives and splats. */
final class Loops {
  private static final long MAX_ITERATIONS = 20_000_000;

  private final Evaluation evaluation;
  private final EvaluationErrors problems;
  private long iterations;

  Loops(Evaluation evaluation, EvaluationErrors problems) {
    this.evaluation = evaluation;
    this.problems = problems;
  }

  Value build(Expression.For loop) {
    Value collection = evaluation.evaluate(loop.collection());
    return problems.inside(
        collection,
        () -> {
          Accumulator accumulator = new Accumulator(loop);
          boolean known = iterate(collection, loop, accumulator::gather);
          boolean unvisited = known ? collection.size() == 0 : !collection.isKnown();
          Set<Mark> marks =
              unvisited && !Types.isDynamic(collection.type()) ? tryCondition(loop) : Set.of();
          return known ? accumulator.result() : Value.unknown().withMarks(marks);
        });
  }

  /** A condition that fits no element is a mistake even without elements. Gives its marks. */
  private Set<Mark> tryCondition(Expression.For loop) {
    Expression condition = loop.condition();
    Set<Mark> marks = new HashSet<>();
    if (condition != null) {
      evaluation.binding(
          names(loop, Value.unknown(), Value.unknown()),
          () ->
              marks.addAll(
                  problems
                      .require(evaluation.evaluate(condition), Type.BOOL, "condition", condition)
                      .marks()));
    }
    return marks;
  }

  private static Map<String, Value> names(Expression.Loop loop, Value key, Value value) {
    String keyName = loop.keyName();
    return keyName != null && !keyName.equals(loop.valueName())
        ? Map.of(keyName, key, loop.valueName(), value)
        : Map.of(loop.valueName(), value);
  }

  Value repeat(Expression.TemplateFor loop) {
    TemplateText text = new TemplateText(problems);
    Value collection = evaluation.evaluate(loop.collection());
    Runnable body = () -> text.append(evaluation.evaluate(loop.body()), loop.body());
    return problems.inside(
        collection,
        () -> iterate(collection, loop, body) ? text.result() : Value.unknown(Type.STRING));
  }

  /**
   * A list or set gives a list. Anything else gives a tuple, a lone value counting as one element.
   */
  Value splat(Expression.Splat splat) {
    Value source = evaluation.evaluate(splat.source());
    return problems.inside(
        source, () -> splat(Types.isSequence(source.type()) ? source.unmarked() : source, splat));
  }

  private Value splat(Value source, Expression.Splat splat) {
    Type type = source.type();
    UnaryOperator<Value> each = item -> evaluation.forItem(splat.each(), item);
    if (!Types.isSequence(type)) {
      if (source.isNull()) {
        return Value.tuple(List.of());
      }
      Value only = each.apply(source);
      return source.refinements().notNull() ? Value.tuple(List.of(only)) : Value.unknown();
    }
    if (source.isNull()) {
      return problems.report(
          "null-splat",
          "Splat of null",
          "This " + type.kind() + " is null, so it has no elements to go through.",
          splat.source());
    }
    if (type instanceof Type.CollectionOf collection) {
      if (source.isKnown() && source.size() > 0) {
        return Conversion.convert(
            Value.tuple(source.elements().stream().map(each).toList()), Type.list(Type.DYNAMIC));
      }
      Type element = each.apply(Value.unknown(collection.element())).type();
      return source.isKnown()
          ? Value.list(element, List.of())
          : Refinements.NOT_NULL
              .withLength(source.refinements().minLength(), source.refinements().maxLength())
              .toValue(Type.list(element));
    }
    return source.isKnown()
        ? Value.tuple(source.elements().stream().map(each).toList())
        : Value.unknown(
            Type.tuple(
                Types.members(type).stream()
                    .map(Value::unknown)
                    .map(each)
                    .map(Value::type)
                    .toList()),
            Refinements.NOT_NULL);
  }

  /** Runs the body for each element; false if the elements cannot be had. */
  private boolean iterate(Value collection, Expression.Loop loop, Runnable body) {
    Type type = collection.type();
    if (collection.isNull() || type instanceof Type.Primitive) {
      problems.report(
          "not-iterable",
          "Cannot loop over this value",
          "A for needs a list, set, tuple, map or object, but this is "
              + AttributeAccess.describe(collection)
              + ".",
          loop.collection());
      return false;
    }
    if (!collection.isKnown()) {
      return false;
    }
    BiConsumer<Value, Value> step =
        (key, value) -> {
          Limits.check(++iterations, MAX_ITERATIONS, "loop steps in one expression");
          evaluation.binding(names(loop, key, value), body);
        };
    if (Types.isMapping(type)) {
      collection.attributes().forEach((key, value) -> step.accept(Value.of(key), value));
    } else {
      int index = 0;
      for (Value element : collection.elements()) {
        step.accept(type instanceof Type.SetOf ? element : Value.of(index++), element);
      }
    }
    return true;
  }

  /** The result of one for expression, element by element. */
  private final class Accumulator {
    private final Expression.For loop;
    private final List<Value> elements = new ArrayList<>();
    private final Map<String, List<Value>> groups = new HashMap<>();
    private Set<Mark> marks = Set.of();
    private boolean known = true;
    private long weight;

    Accumulator(Expression.For loop) {
      this.loop = loop;
    }

    void gather() {
      if (loop.condition() != null) {
        Value wanted = shaping(loop.condition(), Type.BOOL, "condition");
        if (!wanted.isKnown() || !wanted.asBool()) {
          return;
        }
      }
      if (loop.key() == null) {
        elements.add(value());
        return;
      }
      Value key = shaping(loop.key(), Type.STRING, "key");
      if (key.isKnown()) {
        List<Value> group = groups.computeIfAbsent(key.asString(), name -> new ArrayList<>());
        group.add(value());
        if (group.size() > 1 && !loop.grouped()) {
          problems.report(
              "duplicate-key",
              "Duplicate object key",
              "Two elements give the key "
                  + problems.show(key)
                  + ". Make the keys distinct, or put ... after the value to group them.",
              loop.key());
        }
      }
    }

    Value result() {
      if (!known) {
        return Value.unknown().withMarks(marks);
      }
      Map<String, Value> attributes = new HashMap<>();
      groups.forEach(
          (key, group) -> attributes.put(key, loop.grouped() ? Value.tuple(group) : group.get(0)));
      return (loop.key() == null ? Value.tuple(elements) : Value.object(attributes))
          .withMarks(marks);
    }

    private Value value() {
      Value value = evaluation.evaluate(loop.value());
      weight += value.weight();
      Limits.checkWeight(weight);
      return value;
    }

    /**
     * Keys and conditions shape the whole result, so it takes their marks and their uncertainty.
     */
    private Value shaping(Expression expression, Type type, String role) {
      Value value = problems.require(evaluation.evaluate(expression), type, role, expression);
      marks = Marks.union(marks, value.marks());
      known &= value.isKnown();
      return value;
    }
  }
}
