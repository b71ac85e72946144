package dev.sutler.language.value;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Questions about types. */
public final class Types {
  private Types() {}

  /** Whether the type is a list, a set or a tuple. */
  public static boolean isSequence(Type type) {
    return isIndexed(type) || type instanceof Type.SetOf;
  }

  /** Whether the type is a list or a tuple. */
  public static boolean isIndexed(Type type) {
    return type instanceof Type.ListOf || type instanceof Type.TupleOf;
  }

  /** Whether the type is a map or an object. */
  public static boolean isMapping(Type type) {
    return type instanceof Type.MapOf || type instanceof Type.ObjectOf;
  }

  public static boolean isDynamic(Type type) {
    return type instanceof Type.Dynamic;
  }

  /** Whether any part of the type is yet to be decided. */
  public static boolean hasDynamic(Type type) {
    return isDynamic(type) || members(type).stream().anyMatch(Types::hasDynamic);
  }

  /** The types directly inside this one. */
  public static List<Type> members(Type type) {
    if (type instanceof Type.CollectionOf collection) {
      return List.of(collection.element());
    }
    if (type instanceof Type.TupleOf tuple) {
      return tuple.elements();
    }
    return type instanceof Type.ObjectOf object
        ? List.copyOf(object.attributes().values())
        : List.of();
  }

  /** The type that values meeting the constraint have: no attribute is optional any more. */
  public static Type withoutOptional(Type type) {
    if (type instanceof Type.CollectionOf collection) {
      return collection.of(withoutOptional(collection.element()));
    }
    if (type instanceof Type.TupleOf tuple) {
      return Type.tuple(tuple.elements().stream().map(Types::withoutOptional).toList());
    }
    if (type instanceof Type.ObjectOf object) {
      Map<String, Type> attributes = new HashMap<>(object.attributes());
      attributes.replaceAll((name, attribute) -> withoutOptional(attribute));
      return Type.object(attributes);
    }
    return type;
  }

  /** The type in words, such as "a list of string". Attribute names may be secret and stay out. */
  public static String describe(Type type) {
    if (isDynamic(type)) {
      return "a value of any type";
    }
    return (type instanceof Type.ObjectOf ? "an " : "a ") + phrase(type);
  }

  static String phrase(Type type) {
    return type instanceof Type.CollectionOf collection && !isDynamic(collection.element())
        ? type.kind() + " of " + phrase(collection.element())
        : type.kind();
  }
}
