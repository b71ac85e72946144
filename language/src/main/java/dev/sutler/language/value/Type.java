package dev.sutler.language.value;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * The type of a value, or a constraint on one. {@code toString} gives the type as a configuration
 * writes it, and Jackson reads and writes it as Terraform's type JSON.
 */
@JsonSerialize(using = TypeJson.Writer.class)
@JsonDeserialize(using = TypeJson.Reader.class)
public sealed interface Type {
  // A default method here would make initialising Primitive and these constants a cycle.
  Type STRING = Primitive.STRING;
  Type NUMBER = Primitive.NUMBER;
  Type BOOL = Primitive.BOOL;

  /** {@code any} in a constraint; in a value, the type of a bare null or of a total unknown. */
  Type DYNAMIC = Dynamic.ANY;

  static ListOf list(Type element) {
    return new ListOf(element);
  }

  static SetOf set(Type element) {
    return new SetOf(element);
  }

  static MapOf map(Type element) {
    return new MapOf(element);
  }

  static TupleOf tuple(List<Type> elements) {
    return new TupleOf(elements);
  }

  static ObjectOf object(Map<String, Type> attributes) {
    return new ObjectOf(attributes, Set.of());
  }

  static ObjectOf object(Map<String, Type> attributes, Set<String> optional) {
    return new ObjectOf(attributes, optional);
  }

  /** The outermost word of the type: "string", "list", "object"... Safe in any message. */
  String kind();

  /** Strings, numbers and bools. */
  enum Primitive implements Type {
    STRING,
    NUMBER,
    BOOL;

    @Override
    public String kind() {
      return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
      return kind();
    }
  }

  /** A type that is yet to be decided. */
  enum Dynamic implements Type {
    ANY;

    @Override
    public String kind() {
      return "dynamic";
    }

    @Override
    public String toString() {
      return "any";
    }
  }

  /** Any number of elements of one type. */
  sealed interface CollectionOf extends Type {
    Type element();

    /** The same kind of collection with other elements. */
    CollectionOf of(Type element);
  }

  /** Elements in the order given. */
  record ListOf(Type element) implements CollectionOf {
    @Override
    public CollectionOf of(Type other) {
      return new ListOf(other);
    }

    @Override
    public String kind() {
      return "list";
    }

    @Override
    public String toString() {
      return "list(" + element + ")";
    }
  }

  /** Distinct elements. */
  record SetOf(Type element) implements CollectionOf {
    @Override
    public CollectionOf of(Type other) {
      return new SetOf(other);
    }

    @Override
    public String kind() {
      return "set";
    }

    @Override
    public String toString() {
      return "set(" + element + ")";
    }
  }

  /** Elements under string keys. */
  record MapOf(Type element) implements CollectionOf {
    @Override
    public CollectionOf of(Type other) {
      return new MapOf(other);
    }

    @Override
    public String kind() {
      return "map";
    }

    @Override
    public String toString() {
      return "map(" + element + ")";
    }
  }

  /** A fixed number of elements, each with a type of its own. */
  record TupleOf(List<Type> elements) implements Type {
    public TupleOf {
      elements = List.copyOf(elements);
    }

    @Override
    public String kind() {
      return "tuple";
    }

    @Override
    public String toString() {
      return "tuple(" + elements + ")";
    }
  }

  /**
   * Named attributes, sorted by name. Only a constraint has optional ones: converting to it fills
   * them in with null.
   */
  record ObjectOf(Map<String, Type> attributes, Set<String> optional) implements Type {
    public ObjectOf {
      attributes = Text.sortedByKey(attributes);
      optional =
          optional.isEmpty() ? Set.of() : Collections.unmodifiableSet(new TreeSet<>(optional));
    }

    @Override
    public String kind() {
      return "object";
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(", ", "object({", "})");
      attributes.forEach(
          (name, type) ->
              text.add(name + " = " + (optional.contains(name) ? "optional(" + type + ")" : type)));
      return text.toString();
    }
  }
}
