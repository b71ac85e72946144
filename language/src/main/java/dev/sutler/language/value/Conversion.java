package dev.sutler.language.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Converts values to type constraints. Nulls, unknowns and marks stay where they are. */
public final class Conversion {
  private Conversion() {}

  /**
   * Converts, filling optional attributes with null and dropping those the constraint lacks.
   *
   * @throws ValueException naming the part that does not fit
   */
  public static Value convert(Value value, Type to) {
    if (Types.isDynamic(to) || value.type().equals(to)) {
      return value;
    }
    if (!value.isMarked()) {
      return convertBare(value, to);
    }
    try {
      return convertBare(value.unmarked(), to).withMarks(value.marks());
    } catch (ValueException failure) {
      // The path would give away the keys of a marked map.
      throw failure.path().steps().isEmpty()
          ? failure
          : new ValueException("somewhere inside, " + failure.problem());
    }
  }

  private static Value convertBare(Value value, Type to) {
    Type from = value.type();
    if (!value.isPresent()) {
      Type type = Unification.converted(from, to).orElseThrow(() -> mismatch(from, to));
      return value.isNull() ? Value.nullOf(type) : stillCertain(value, type).toValue(type);
    }
    if (!Unification.shapesFit(from, to)) {
      throw mismatch(from, to);
    }
    if (to instanceof Type.Primitive primitive) {
      return toPrimitive(value, primitive);
    }
    if (to instanceof Type.CollectionOf collection) {
      return toCollection(value, collection);
    }
    if (to instanceof Type.ObjectOf object) {
      return toObject(value, object);
    }
    Iterator<Type> wanted = Types.members(to).iterator();
    return value.mapParts((step, part) -> part(step, part, wanted.next()));
  }

  /** A collection keeps its length, though a set may lose all but one element as repeats. */
  private static Refinements stillCertain(Value unknown, Type to) {
    Refinements certain = unknown.refinements();
    if (!(to instanceof Type.CollectionOf) || Types.isDynamic(unknown.type())) {
      return certain.nullnessOnly();
    }
    if (!(unknown.type() instanceof Type.CollectionOf)) {
      int size = Types.members(unknown.type()).size();
      certain = certain.withLength(size, size);
    }
    return to instanceof Type.SetOf
        ? certain.withLength(Math.min(1, certain.minLength()), certain.maxLength())
        : certain;
  }

  private static Value toPrimitive(Value value, Type.Primitive to) {
    return switch (to) {
      case STRING ->
          Value.of(
              value.type().equals(Type.BOOL)
                  ? String.valueOf(value.asBool())
                  : value.asReal().toString());
      case NUMBER ->
          Value.of(
              Real.parse(value.asString())
                  .orElseThrow(
                      () ->
                          new ValueException(
                              "a number is needed, but this string does not spell one")));
      case BOOL ->
          switch (value.asString()) {
            case "true", "1" -> Value.of(true);
            case "false", "0" -> Value.of(false);
            default ->
                throw new ValueException(
                    "a bool is needed, but this string is neither \"true\" nor \"false\"");
          };
    };
  }

  private static Value toCollection(Value value, Type.CollectionOf to) {
    if (to instanceof Type.ListOf && !value.isSizeKnown()) {
      return convertBare(Value.unknown(value.type()), to);
    }
    Value loose =
        Types.isMapping(to) ? Value.object(value.attributes()) : Value.tuple(value.elements());
    if (to instanceof Type.SetOf
        || (to instanceof Type.ListOf && !(value.type() instanceof Type.TupleOf))) {
      // Here Terraform takes the marks off a null.
      loose = loose.mapParts((step, part) -> part.isNull() ? part.unmarked() : part);
    }
    Value converted = convertParts(loose, value.type(), to.element());
    Type element;
    if (value.size() == 0) {
      element =
          Types.members(
                  Unification.converted(value.type(), to)
                      .orElseThrow(() -> mismatch(value.type(), to)))
              .get(0);
    } else {
      converted = convertParts(converted, value.type(), sharedType(converted, to));
      if (Types.isDynamic(to.element())) {
        // Each element has decided for itself what the shared type left open.
        converted = convertParts(converted, value.type(), sharedType(converted, to));
      }
      element =
          converted.parts().stream()
              .map(Value::type)
              .filter(type -> !Types.isDynamic(type))
              .findFirst()
              .orElse(Type.DYNAMIC);
    }
    if (to instanceof Type.MapOf) {
      return Value.map(element, converted.attributes());
    }
    return to instanceof Type.SetOf
        ? Value.set(element, converted.elements())
        : Value.list(element, converted.elements());
  }

  private static Type sharedType(Value parts, Type to) {
    List<Type> types = Types.members(parts.type());
    // A bare null takes the type of primitives beside it, but that of structures only in a map.
    boolean nullAmongOthers =
        !(to instanceof Type.MapOf)
            && !types.stream().allMatch(Types::isDynamic)
            && parts.parts().stream()
                .anyMatch(part -> part.isNull() && Types.isDynamic(part.type()));
    return Unification.unify(types)
        .filter(shared -> !(nullAmongOthers && Types.isDynamic(shared)))
        .orElseThrow(
            () ->
                new ValueException(
                    "the elements of a "
                        + to.kind()
                        + " must convert to one type, and these do not"));
  }

  private static Value convertParts(Value loose, Type source, Type to) {
    return loose.mapParts(
        (step, part) ->
            part(
                step instanceof ValuePath.Attribute entry
                    ? ValuePath.into(source, entry.name())
                    : step,
                part,
                to));
  }

  private static Value toObject(Value value, Type.ObjectOf to) {
    Map<String, Value> attributes = new HashMap<>();
    List<String> missing = new ArrayList<>();
    to.attributes()
        .forEach(
            (name, type) -> {
              Value given = value.attributes().get(name);
              if (given != null) {
                attributes.put(name, part(new ValuePath.Attribute(name), given, type));
              } else if (to.optional().contains(name)) {
                attributes.put(name, Value.nullOf(Types.withoutOptional(type)));
              } else {
                missing.add(Text.quote(name));
              }
            });
    if (!missing.isEmpty()) {
      throw new ValueException(
          "the object lacks the required attribute"
              + (missing.size() == 1 ? " " : "s ")
              + String.join(", ", missing));
    }
    return Value.object(attributes);
  }

  private static Value part(ValuePath.Step step, Value part, Type to) {
    try {
      return convert(part, to);
    } catch (ValueException failure) {
      throw failure.under(step);
    }
  }

  private static ValueException mismatch(Type from, Type to) {
    if (from instanceof Type.TupleOf given
        && to instanceof Type.TupleOf wanted
        && !Unification.shapesFit(from, to)) {
      return new ValueException(
          "a tuple of length "
              + wanted.elements().size()
              + " is needed, but this one has length "
              + given.elements().size());
    }
    return new ValueException(
        Types.describe(to) + " is needed, but this is " + Types.describe(from));
  }
}
