package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A type, with the defaults of its {@code optional} attributes at any depth. Immutable. */
public final class TypeConstraint {
  private final Type type;
  private final List<TypeConstraint> elements;
  private final Map<String, TypeConstraint> attributes;
  private final Map<String, Value> defaults;
  private final UnaryOperator<Value> fillDefaults;

  private TypeConstraint(
      Type type,
      List<TypeConstraint> elements,
      Map<String, TypeConstraint> attributes,
      Map<String, Value> defaults,
      UnaryOperator<Value> fillDefaults) {
    this.elements = List.copyOf(elements);
    this.attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
    this.defaults = Map.copyOf(defaults);
    this.type = type;
    this.fillDefaults = fillDefaults;
  }

  public static TypeConstraint of(Type type) {
    List<TypeConstraint> elements =
        type instanceof Type.CollectionOf collection
            ? List.of(of(collection.element()))
            : List.of();
    return new TypeConstraint(type, elements, Map.of(), Map.of(), UnaryOperator.identity());
  }

  static TypeConstraint collection(Type.CollectionOf type, TypeConstraint element) {
    return new TypeConstraint(
        type,
        List.of(element),
        Map.of(),
        Map.of(),
        value -> {
          if (Types.isSequence(value.type())) {
            return Value.tuple(value.elements().stream().map(element::withDefaults).toList());
          }
          if (!Types.isMapping(value.type())) {
            return value;
          }
          Map<String, Value> entries = new LinkedHashMap<>(value.attributes());
          entries.replaceAll((key, entry) -> element.withDefaults(entry));
          return Value.object(entries);
        });
  }

  static TypeConstraint tuple(List<TypeConstraint> elements) {
    return new TypeConstraint(
        Type.tuple(elements.stream().map(TypeConstraint::type).toList()),
        elements,
        Map.of(),
        Map.of(),
        value ->
            Types.isIndexed(value.type()) && value.size() == elements.size()
                ? Value.tuple(
                    IntStream.range(0, elements.size())
                        .mapToObj(i -> elements.get(i).withDefaults(value.elements().get(i)))
                        .toList())
                : value);
  }

  static TypeConstraint object(
      Map<String, TypeConstraint> attributes, Set<String> optional, Map<String, Value> defaults) {
    Map<String, Type> types = new LinkedHashMap<>();
    attributes.forEach((name, attribute) -> types.put(name, attribute.type));
    return new TypeConstraint(
        Type.object(types, optional),
        List.of(),
        attributes,
        defaults,
        value -> {
          if (!Types.isMapping(value.type())) {
            return value;
          }
          Map<String, Value> filled = new LinkedHashMap<>(value.attributes());
          defaults.forEach(
              (name, fallback) ->
                  filled.merge(name, fallback, (given, other) -> given.isNull() ? other : given));
          attributes.forEach(
              (name, attribute) ->
                  filled.computeIfPresent(name, (key, given) -> attribute.withDefaults(given)));
          return Value.object(filled);
        });
  }

  public Type type() {
    return type;
  }

  /** The one element of a collection, or each of a tuple, as a type expression declared them. */
  public List<TypeConstraint> elements() {
    return elements;
  }

  /** The attributes of an object, in the order in which a type expression declared them. */
  public Map<String, TypeConstraint> attributes() {
    return attributes;
  }

  /** The defaults of an object's own optional attributes. */
  public Map<String, Value> defaults() {
    return defaults;
  }

  /**
   * Fills in defaults and converts.
   *
   * @param subject what the value is for, to start a sentence with
   * @throws DiagnosticsException if the value does not fit
   */
  public Value convert(Value value, String subject, @Nullable SourceRange range) {
    try {
      return convert(value);
    } catch (ValueException e) {
      throw DiagnosticsException.error(
          "invalid-value",
          "Unsuitable value",
          "%s does not fit its type: %s.".formatted(subject, e.getMessage()),
          range);
    }
  }

  Value convert(Value value) {
    return Conversion.convert(withDefaults(value), type);
  }

  private Value withDefaults(Value value) {
    return value.isPresent() && hasOptional(type)
        ? fillDefaults.apply(value).withMarks(value.marks())
        : value;
  }

  private static boolean hasOptional(Type type) {
    return (type instanceof Type.ObjectOf object && !object.optional().isEmpty())
        || Types.members(type).stream().anyMatch(TypeConstraint::hasOptional);
  }
}
