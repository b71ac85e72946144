package dev.sutler.language.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Conversion at the level of types: what converts to what, and what several types share. */
public final class Unification {
  private static final List<String> PREFERENCE =
      List.of("string", "number", "bool", "list", "tuple", "set", "map", "object", "dynamic");

  private Unification() {}

  /** The one type that values of all these types can be converted to, if there is one. */
  public static Optional<Type> unify(Collection<Type> given) {
    List<Type> types = given.stream().distinct().toList();
    if (types.size() <= 1) {
      return types.stream().findFirst();
    }
    if (types.stream().anyMatch(Type.ObjectOf.class::isInstance)
        && types.stream().anyMatch(Type.TupleOf.class::isInstance)) {
      return Optional.empty();
    }
    List<Type> decided = types.stream().filter(type -> !Types.isDynamic(type)).toList();
    boolean mappings = decided.stream().allMatch(Types::isMapping);
    boolean sets = decided.stream().allMatch(Type.SetOf.class::isInstance);
    if (!mappings && !sets && !decided.stream().allMatch(Types::isIndexed)) {
      return preferred(types);
    }
    if (decided.size() < types.size()) {
      return Optional.of(Type.DYNAMIC);
    }
    if (types.get(0) instanceof Type.ObjectOf first
        && types.stream()
            .allMatch(
                type ->
                    type instanceof Type.ObjectOf other
                        && other.attributes().keySet().equals(first.attributes().keySet()))) {
      return byPosition(types).map(members -> object(first, members));
    }
    if (types.get(0) instanceof Type.TupleOf first
        && types.stream()
            .allMatch(
                type ->
                    type instanceof Type.TupleOf other
                        && other.elements().size() == first.elements().size())) {
      return byPosition(types).map(Type::tuple);
    }
    return unify(elementTypes(types))
        .<Type>map(
            element -> mappings ? Type.map(element) : sets ? Type.set(element) : Type.list(element))
        .filter(shared -> acceptsAll(shared, types))
        .or(
            () ->
                types.stream().allMatch(Type.ObjectOf.class::isInstance)
                    ? Optional.empty()
                    : preferred(types));
  }

  /**
   * The type that a value of one type has once converted to a constraint; empty if no such value
   * converts. Some values may still fail, as most strings do on the way to a number.
   */
  public static Optional<Type> converted(Type from, Type to) {
    if (Types.isDynamic(to) || from.equals(to)) {
      return Optional.of(from);
    }
    if (Types.isDynamic(from)) {
      return Optional.of(Types.withoutOptional(to));
    }
    if (!shapesFit(from, to)) {
      return Optional.empty();
    }
    if (to instanceof Type.CollectionOf collection) {
      List<Type> members = Types.members(from).stream().distinct().toList();
      return members.isEmpty()
          ? Optional.of(Types.withoutOptional(to))
          : each(members.size(), i -> converted(members.get(i), collection.element()))
              .flatMap(Unification::unify)
              .map(collection::of);
    }
    if (to instanceof Type.TupleOf tuple) {
      List<Type> members = Types.members(from);
      return each(members.size(), i -> converted(members.get(i), tuple.elements().get(i)))
          .map(Type::tuple);
    }
    if (to instanceof Type.ObjectOf object) {
      List<String> names = List.copyOf(object.attributes().keySet());
      List<Type> wanted = Types.members(object);
      return each(
              names.size(),
              i ->
                  attribute(
                      from, names.get(i), wanted.get(i), object.optional().contains(names.get(i))))
          .map(members -> object(object, members));
    }
    return Optional.of(to);
  }

  /** Whether the outermost level converts, whatever is inside. */
  static boolean shapesFit(Type from, Type to) {
    if (to instanceof Type.Primitive) {
      return from instanceof Type.Primitive
          && (from.equals(to) || from.equals(Type.STRING) || to.equals(Type.STRING));
    }
    if (to instanceof Type.TupleOf tuple) {
      return from instanceof Type.TupleOf source
          && source.elements().size() == tuple.elements().size();
    }
    return Types.isMapping(to) ? Types.isMapping(from) : Types.isSequence(from);
  }

  /** Tuples and objects first settle on one element type, which then meets the collections'. */
  private static List<Type> elementTypes(List<Type> types) {
    List<Type> elements = new ArrayList<>();
    List<Type> loose = new ArrayList<>();
    types.forEach(
        type -> (type instanceof Type.CollectionOf ? elements : loose).addAll(Types.members(type)));
    elements.addAll(elements.isEmpty() ? loose : unify(loose).map(List::of).orElse(loose));
    return elements;
  }

  private static Optional<Type> attribute(Type from, String name, Type wanted, boolean optional) {
    Optional<Type> omitted =
        optional ? Optional.of(Types.withoutOptional(wanted)) : Optional.empty();
    if (from instanceof Type.ObjectOf object) {
      Type given = object.attributes().get(name);
      return given == null ? omitted : converted(given, wanted);
    }
    return converted(Types.members(from).get(0), wanted).or(() -> omitted);
  }

  private static Optional<Type> preferred(List<Type> types) {
    Comparator<Type> preference = Comparator.comparing(Unification::rank);
    return types.stream().sorted(preference).filter(type -> acceptsAll(type, types)).findFirst();
  }

  private static String rank(Type type) {
    return PREFERENCE.indexOf(type.kind())
        + (type instanceof Type.CollectionOf collection ? rank(collection.element()) : "");
  }

  private static boolean acceptsAll(Type target, List<Type> types) {
    return types.stream().allMatch(type -> converted(type, target).isPresent());
  }

  private static Optional<List<Type>> byPosition(List<Type> types) {
    List<List<Type>> rows = types.stream().map(Types::members).toList();
    return each(rows.get(0).size(), i -> unify(rows.stream().map(row -> row.get(i)).toList()));
  }

  private static Optional<List<Type>> each(int count, IntFunction<Optional<Type>> member) {
    List<Type> members = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Optional<Type> found = member.apply(i);
      if (found.isEmpty()) {
        return Optional.empty();
      }
      members.add(found.get());
    }
    return Optional.of(members);
  }

  private static Type object(Type.ObjectOf names, List<Type> members) {
    Map<String, Type> attributes = new HashMap<>();
    Iterator<Type> member = members.iterator();
    names.attributes().keySet().forEach(name -> attributes.put(name, member.next()));
    return Type.object(attributes);
  }
}
