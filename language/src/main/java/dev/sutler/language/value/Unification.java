package dev.sutler.language.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Conversion at the level of types: what converts to what, and what several types share.
 *
 * <p>Terraform makes no list or set of structures and a value whose type is undecided. Where that
 * leaves it without an answer, the types are tried again as if the value will turn out to fit.
 */
public enum Unification {
  STRICT,
  /** Takes a value whose type is undecided to fit. */
  WAITING;

  private static final List<String> PREFERENCE =
      List.of("string", "number", "bool", "list", "tuple", "set", "map", "object", "dynamic");

  /** The one type that values of all these types can be converted to, if there is one. */
  public static Optional<Type> unify(Collection<Type> types) {
    return STRICT.shared(types).or(() -> WAITING.shared(types));
  }

  /**
   * The type that a value of one type has once converted to a constraint; empty if no such value
   * converts. Some values may still fail, as most strings do on the way to a number.
   */
  public static Optional<Type> converted(Type from, Type to) {
    return WAITING.converts(from, to) ? Optional.of(decided(from, to)) : Optional.empty();
  }

  /** Whether the outermost level converts, whatever is inside. */
  static boolean shapesFit(Type from, Type to) {
    if (to instanceof Type.Primitive) {
      return from instanceof Type.Primitive
          && (from.equals(to) || from.equals(Type.STRING) || to.equals(Type.STRING));
    }
    if (to instanceof Type.TupleOf) {
      return Types.haveOneShape(from, to);
    }
    return Types.isMapping(to) ? Types.isMapping(from) : Types.isSequence(from);
  }

  private Optional<Type> shared(Collection<Type> given) {
    List<Type> types = given.stream().distinct().toList();
    if (types.size() <= 1) {
      return types.stream().findFirst();
    }
    List<Type> decided = types.stream().filter(type -> !Types.isDynamic(type)).toList();
    Type first = decided.get(0);
    if (!(first instanceof Type.Primitive)
        && decided.stream().allMatch(type -> type.kind().equals(first.kind()))) {
      return decided.size() < types.size() ? Optional.of(Type.DYNAMIC) : ofOneKind(types);
    }
    if (decided.stream().allMatch(Types::isMapping)
        || decided.stream().allMatch(Types::isIndexed)) {
      return throughCollection(types).or(() -> preferred(types));
    }
    return types.stream().anyMatch(Type.ObjectOf.class::isInstance)
            && types.stream().anyMatch(Type.TupleOf.class::isInstance)
        ? Optional.empty()
        : preferred(types);
  }

  /** Tuples or objects of different shapes can only share a list or a map. */
  private Optional<Type> ofOneKind(List<Type> types) {
    Type first = types.get(0);
    if (!types.stream().allMatch(type -> Types.haveOneShape(first, type))) {
      return asCollection(types);
    }
    List<List<Type>> rows = types.stream().map(Types::members).toList();
    List<Type> members = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int position = i;
      Optional<Type> member = shared(rows.stream().map(row -> row.get(position)).toList());
      if (member.isEmpty()) {
        return member;
      }
      members.add(member.get());
    }
    return Optional.of(Types.withMembers(first, members))
        .filter(shared -> acceptsAll(shared, types))
        .or(() -> first instanceof Type.CollectionOf ? Optional.empty() : asCollection(types));
  }

  /** The tuples or objects first settle on one collection, which then meets the other types. */
  private Optional<Type> throughCollection(List<Type> types) {
    Predicate<Type> structure =
        type -> type instanceof Type.TupleOf || type instanceof Type.ObjectOf;
    return asCollection(types.stream().filter(structure).toList())
        .flatMap(
            whole ->
                shared(types.stream().map(type -> structure.test(type) ? whole : type).toList()))
        .filter(Type.CollectionOf.class::isInstance)
        .filter(whole -> this == STRICT || acceptsAll(whole, types));
  }

  private Optional<Type> asCollection(List<Type> structures) {
    return shared(structures.stream().map(Types::members).flatMap(List::stream).toList())
        .<Type>map(
            element -> Types.isMapping(structures.get(0)) ? Type.map(element) : Type.list(element))
        .filter(whole -> acceptsAll(whole, structures));
  }

  private Optional<Type> preferred(List<Type> types) {
    Comparator<Type> preference = Comparator.comparing(Unification::rank);
    return types.stream().sorted(preference).filter(type -> acceptsAll(type, types)).findFirst();
  }

  private static String rank(Type type) {
    return PREFERENCE.indexOf(type.kind())
        + (type instanceof Type.CollectionOf collection ? rank(collection.element()) : "");
  }

  private boolean acceptsAll(Type target, List<Type> types) {
    return types.stream().allMatch(type -> converts(type, target));
  }

  private boolean converts(Type from, Type to) {
    if (Types.isDynamic(to) || Types.isDynamic(from) || from.equals(to)) {
      return true;
    }
    if (!shapesFit(from, to)) {
      return false;
    }
    List<Type> members = Types.members(from);
    if (to instanceof Type.CollectionOf collection) {
      return elementsConvert(members.stream().distinct().toList(), collection);
    }
    if (to instanceof Type.ObjectOf object) {
      return object.attributes().entrySet().stream()
          .allMatch(
              wanted ->
                  attributeConverts(
                      from,
                      wanted.getKey(),
                      wanted.getValue(),
                      object.optional().contains(wanted.getKey())));
    }
    return IntStream.range(0, members.size())
        .allMatch(i -> converts(members.get(i), Types.members(to).get(i)));
  }

  private boolean elementsConvert(List<Type> elements, Type.CollectionOf to) {
    if (elements.size() <= 1 || !Types.isDynamic(to.element())) {
      return acceptsAll(to.element(), elements);
    }
    return shared(elements)
        .filter(element -> this == WAITING || to instanceof Type.MapOf || !Types.isDynamic(element))
        .filter(element -> acceptsAll(element, elements))
        .isPresent();
  }

  /** A map may lack the key, so its elements need not fit an optional attribute. */
  private boolean attributeConverts(Type from, String name, Type wanted, boolean optional) {
    Type given = attribute(from, name);
    return given == null
        ? optional
        : converts(given, wanted) || (optional && from instanceof Type.MapOf);
  }

  /** The constraint, with what it leaves undecided taken from the type that converts to it. */
  private static Type decided(Type from, Type to) {
    if (Types.isDynamic(to)) {
      return from;
    }
    if (!Types.hasDynamic(to) || !shapesFit(from, to)) {
      return Types.withoutOptional(to);
    }
    List<Type> given = Types.members(from);
    if (to instanceof Type.CollectionOf) {
      given = List.of(unify(given).orElse(Type.DYNAMIC));
    } else if (to instanceof Type.ObjectOf object) {
      given =
          object.attributes().keySet().stream()
              .map(name -> Objects.requireNonNullElse(attribute(from, name), Type.DYNAMIC))
              .toList();
    }
    Iterator<Type> source = given.iterator();
    return Types.withMembers(
        to, Types.members(to).stream().map(wanted -> decided(source.next(), wanted)).toList());
  }

  private static @Nullable Type attribute(Type mapping, String name) {
    return mapping instanceof Type.ObjectOf object
        ? object.attributes().get(name)
        : Types.members(mapping).get(0);
  }
}
