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

  /** The type of a collection's elements. Any other type tells none, so it is dynamic. */
  public static Type element(Type type) {
    return type instanceof Type.CollectionOf collection ? collection.element() : Type.DYNAMIC;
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

  /** Whether the types are of one kind, and have the same attribute names or number of elements. */
  static boolean haveOneShape(Type left, Type right) {
    return (left instanceof Type.ObjectOf one && right instanceof Type.ObjectOf other)
        ? one.attributes().keySet().equals(other.attributes().keySet())
        : left.kind().equals(right.kind()) && members(left).size() == members(right).size();
  }

  /** A type of the model's shape, with other {@link #members}. */
  static Type withMembers(Type model, List<Type> members) {
    if (model instanceof Type.CollectionOf collection) {
      return collection.of(members.get(0));
    }
    if (model instanceof Type.ObjectOf object) {
      Map<String, Type> attributes = new HashMap<>();
      object
          .attributes()
          .keySet()
          .forEach(name -> attributes.put(name, members.get(attributes.size())));
      return Type.object(attributes);
    }
    return model instanceof Type.TupleOf ? Type.tuple(members) : model;
  }

  /** The type that values meeting the constraint have: no attribute is optional any more. */
  public static Type withoutOptional(Type type) {
    return withMembers(type, members(type).stream().map(Types::withoutOptional).toList());
  }

  /** The type in words, such as "a list of string". Attribute names may be secret and stay out. */
  public static String describe(Type type) {
    if (isDynamic(type)) {
      return "a value of any type";
    }
    return (type instanceof Type.ObjectOf ? "an " : "a ") + phrase(type);
  }

  private static String phrase(Type type) {
    return type instanceof Type.CollectionOf collection && !isDynamic(collection.element())
        ? type.kind() + " of " + phrase(collection.element())
        : type.kind();
  }
}
