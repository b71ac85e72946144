package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.Set;

/** Attribute and index steps. The part that is found carries the marks of the whole and the key. */
record AttributeAccess(EvaluationErrors problems) {

  Value attribute(Value target, Expression.GetAttribute step) {
    Type type = target.type();
    if (!target.isNull() && (Types.isMapping(type) || Types.isDynamic(type))) {
      return problems.unlessFailed(
          () -> entry(target, Value.of(step.name()), step), target.marks());
    }
    String remedy =
        Types.isSequence(type) && !target.isNull()
            ? " To take it from every element, write [*]." + step.name() + "."
            : "";
    return problems.report(
        "no-attributes",
        "Unsupported attribute",
        "This value is "
            + describe(target)
            + ", so it has no attribute \""
            + step.name()
            + "\"."
            + remedy,
        step);
  }

  Value index(Value target, Value key, Expression.Index step) {
    // As in Terraform, a key marks nothing until the target's type is known.
    return problems.unlessFailed(
        () -> part(target, key, step),
        Types.isDynamic(target.type()) ? target.marks() : Marks.union(target.marks(), key.marks()));
  }

  private Value part(Value target, Value key, Expression.Index step) {
    Type type = target.type();
    Value found;
    if (!target.isNull() && !key.isKnown() && Types.isDynamic(key.type())) {
      found = Value.unknown();
    } else if (target.isNull() || type instanceof Type.Primitive || type instanceof Type.SetOf) {
      String remedy = type instanceof Type.SetOf ? " Loop over it, or convert it with tolist." : "";
      found =
          invalidIndex(
              "This value is " + describe(target) + ", which cannot be indexed." + remedy, step);
    } else if (Types.isIndexed(type)) {
      found = element(target, problems.require(key, Type.NUMBER, "index", step.key()), step);
    } else if (Types.isDynamic(type) && !key.isNull()) {
      found = Value.unknown();
    } else {
      found = entry(target, problems.require(key, Type.STRING, "key", step.key()), step);
    }
    return found;
  }

  private Value element(Value target, Value index, Expression step) {
    Type type = target.type();
    if (!index.isKnown() || (!target.isKnown() && type instanceof Type.ListOf)) {
      return unknownPart(type);
    }
    int size = type instanceof Type.TupleOf tuple ? tuple.elements().size() : target.size();
    Real position = index.asReal();
    if (!position.isWhole() || position.signum() < 0 || position.compareTo(Real.of(size)) >= 0) {
      String range =
          !problems.mayShow(target)
              ? ""
              : size == 0 ? ": it is empty" : ": its indexes are 0 to " + (size - 1);
      return invalidIndex(
          "The " + type.kind() + " has no element " + problems.show(index) + range + ".", step);
    }
    return target.isKnown()
        ? target.elements().get(index.asInt())
        : Value.unknown(Types.members(type).get(index.asInt()));
  }

  private Value entry(Value target, Value key, Expression step) {
    if (!key.isKnown()) {
      return unknownPart(target.type());
    }
    if (target.isKnown()) {
      Value found = target.attributes().get(key.asString());
      return found != null ? found : missing(target, key, target.attributes().keySet(), step);
    }
    if (target.type() instanceof Type.ObjectOf object) {
      Type found = object.attributes().get(key.asString());
      return found != null
          ? Value.unknown(found)
          : missing(target, key, object.attributes().keySet(), step);
    }
    return unknownPart(target.type());
  }

  private Value missing(Value target, Value key, Set<String> names, Expression step) {
    String hint =
        problems.mayShow(target) && problems.mayShow(key)
            ? Suggestions.didYouMean(key.asString(), names)
            : "";
    String part = target.type() instanceof Type.MapOf ? "key " : "attribute ";
    String detail =
        "The " + target.type().kind() + " has no " + part + problems.show(key) + "." + hint;
    return step instanceof Expression.Index
        ? invalidIndex(detail, step)
        : problems.report("unknown-attribute", "Unsupported attribute", detail, step);
  }

  private Value invalidIndex(String detail, Expression step) {
    return problems.report("invalid-index", "Invalid index", detail, step);
  }

  private static Value unknownPart(Type whole) {
    return Value.unknown(Types.element(whole));
  }

  static String describe(Value value) {
    return value.isNull() ? "null" : Types.describe(value.type());
  }
}
