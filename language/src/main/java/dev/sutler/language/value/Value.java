package dev.sutler.language.value;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value of the language. Every value has a type, may be null or unknown, and may carry
 * marks, as may each of its parts. Whole-value questions such as {@link #type()}, {@link
 * #isWhollyKnown()} and {@link #deepMarks()} take constant time.
 *
 * <p>The {@code as...} accessors ignore marks, and throw {@link ValueException} for a null, an
 * unknown or another type. {@code equals} compares type, content and marks; {@code toString} hides
 * what is marked. Jackson reads and writes values without loss, secrets included.
 */
public final class Value {
  private final Type type;
  private final Content content;
  private final Set<Mark> marks;

  private Value(Type type, Content content, Set<Mark> marks) {
    this.type = type;
    this.content = content;
    this.marks = marks;
  }

  private Value(Type type, Content content) {
    this(type, content, Set.of());
  }

  public static Value of(String text) {
    Limits.checkLength(text.length());
    return new Value(Type.STRING, new Content.Characters(Text.normalize(text)));
  }

  public static Value of(boolean truth) {
    return new Value(Type.BOOL, new Content.Truth(truth));
  }

  public static Value of(long number) {
    return of(Real.of(number));
  }

  public static Value of(BigDecimal number) {
    return of(Real.of(number));
  }

  public static Value of(Real number) {
    return new Value(Type.NUMBER, new Content.Quantity(number));
  }

  /** The null that the keyword gives, which has no type yet. */
  public static Value ofNull() {
    return nullOf(Type.DYNAMIC);
  }

  public static Value nullOf(Type type) {
    return new Value(type, new Content.Absent());
  }

  /** An unknown of which not even the type is known. */
  public static Value unknown() {
    return unknown(Type.DYNAMIC);
  }

  public static Value unknown(Type type) {
    return unknown(type, Refinements.NONE);
  }

  public static Value unknown(Type type, Refinements refinements) {
    return new Value(
        type, new Content.Unknown(Types.isDynamic(type) ? Refinements.NONE : refinements));
  }

  public static Value tuple(List<Value> elements) {
    return new Value(
        Type.tuple(elements.stream().map(Value::type).toList()), Content.sequence(elements));
  }

  public static Value object(Map<String, Value> attributes) {
    Map<String, Type> types = new HashMap<>();
    attributes.forEach((name, value) -> types.put(name, value.type));
    return new Value(Type.object(types), Content.mapping(attributes));
  }

  /** A list of elements that already have the element type; {@link Conversion} takes any others. */
  public static Value list(Type element, List<Value> elements) {
    return new Value(
        Type.list(element),
        Content.sequence(elements.stream().map(e -> e.asElement(element)).toList()));
  }

  /** A list of strings. */
  public static Value strings(List<String> texts) {
    return list(Type.STRING, texts.stream().map(Value::of).toList());
  }

  /** A set in the language's order, without repeats. The elements' marks move to the set. */
  public static Value set(Type element, List<Value> elements) {
    List<Value> bare = elements.stream().map(e -> e.deepUnmarked().asElement(element)).toList();
    return new Value(
        Type.set(element), Content.sequence(SetOrder.arrange(bare)), Marks.within(elements));
  }

  public static Value map(Type element, Map<String, Value> entries) {
    Map<String, Value> typed = new HashMap<>(entries);
    typed.replaceAll((key, value) -> value.asElement(element));
    return new Value(Type.map(element), Content.mapping(typed));
  }

  public Type type() {
    return type;
  }

  public boolean isNull() {
    return content instanceof Content.Absent;
  }

  /** Whether the value itself is known. Its parts may not be. */
  public boolean isKnown() {
    return !(content instanceof Content.Unknown);
  }

  /** Known and not null: the accessor for its type will answer. */
  public boolean isPresent() {
    return isKnown() && !isNull();
  }

  public boolean isWhollyKnown() {
    return content instanceof Content.Composite parts ? parts.summary().known() : isKnown();
  }

  /** What is certain about the value, known or not. */
  public Refinements refinements() {
    if (content instanceof Content.Unknown unknown) {
      return unknown.refinements();
    }
    if (content instanceof Content.Characters characters) {
      return Refinements.NOT_NULL.withPrefix(characters.text());
    }
    if (content instanceof Content.Quantity quantity) {
      return Refinements.NOT_NULL.withRange(new NumberRange(quantity.number(), quantity.number()));
    }
    if (content instanceof Content.Composite) {
      return Refinements.NOT_NULL.withLength(isSizeKnown() ? size() : 1, size());
    }
    return isNull() ? Refinements.NONE : Refinements.NOT_NULL;
  }

  public String asString() {
    return as(Content.Characters.class, "a string").text();
  }

  public boolean asBool() {
    return as(Content.Truth.class, "a bool").truth();
  }

  public Real asReal() {
    return as(Content.Quantity.class, "a number").number();
  }

  /** Throws unless the number is whole and fits. */
  public int asInt() {
    return asWhole(Integer.SIZE).intValue();
  }

  /** Throws unless the number is whole and fits. */
  public long asLong() {
    return asWhole(Long.SIZE).longValue();
  }

  /** Throws unless the number is whole. */
  public BigInteger asBigInteger() {
    if (!asReal().isWhole()) {
      throw new ValueException("a whole number is needed");
    }
    return asReal().toBigInteger();
  }

  /** The elements of a list, set or tuple, each with only its own marks. */
  public List<Value> elements() {
    return as(Content.Sequence.class, "a list, set or tuple").elements();
  }

  /** The entries of a map or object, sorted by key, each with only its own marks. */
  public Map<String, Value> attributes() {
    return as(Content.Mapping.class, "a map or object").entries();
  }

  /** One entry of a map or object, which also carries this value's marks. */
  public Optional<Value> attribute(String name) {
    return Optional.ofNullable(attributes().get(name)).map(found -> found.withMarks(marks));
  }

  /** How many elements or entries there are. */
  public int size() {
    return parts().size();
  }

  /** False also for a set whose unknown elements may turn out to be repeats. */
  public boolean isSizeKnown() {
    return isPresent() && (!(type instanceof Type.SetOf) || isWhollyKnown() || size() == 1);
  }

  /** The elements of a sequence, or the values of a mapping in the order of their keys. */
  public Collection<Value> parts() {
    return as(Content.Composite.class, "a collection").parts();
  }

  /** The marks on the value itself. */
  public Set<Mark> marks() {
    return marks;
  }

  /** The marks on the value and on any of its parts. */
  public Set<Mark> deepMarks() {
    return content instanceof Content.Composite parts
        ? Marks.union(marks, parts.summary().marks())
        : marks;
  }

  public boolean isMarked() {
    return !marks.isEmpty();
  }

  /** Whether the value itself has the mark. */
  public boolean has(Mark mark) {
    return marks.contains(mark);
  }

  /** Whether the value or any of its parts has the mark. */
  public boolean contains(Mark mark) {
    return deepMarks().contains(mark);
  }

  public Value withMark(Mark mark) {
    return withMarks(Set.of(mark));
  }

  /** Adds marks to those the value has. */
  public Value withMarks(Set<Mark> more) {
    return marks.containsAll(more) ? this : new Value(type, content, Marks.union(marks, more));
  }

  /** Without one mark of its own. Its parts keep theirs. */
  public Value withoutMark(Mark mark) {
    return unmarked()
        .withMarks(marks.stream().filter(kept -> kept != mark).collect(Collectors.toSet()));
  }

  /** Without its own marks. Its parts keep theirs. */
  public Value unmarked() {
    return isMarked() ? new Value(type, content) : this;
  }

  /** Without marks at any depth. {@link Marks#byPath} says where they were. */
  public Value deepUnmarked() {
    Value bare = unmarked();
    return bare.deepMarks().isEmpty() ? bare : bare.mapParts((step, part) -> part.deepUnmarked());
  }

  /**
   * The same kind of value with each direct part replaced; any other value is returned as it is.
   * The new parts of a collection must share one type.
   */
  public Value mapParts(BiFunction<ValuePath.Step, Value, Value> change) {
    if (content instanceof Content.Sequence sequence) {
      List<Value> changed = new ArrayList<>();
      for (Value element : sequence.elements()) {
        changed.add(change.apply(new ValuePath.Index(changed.size()), element));
      }
      if (type instanceof Type.CollectionOf collection) {
        Type element = sharedType(changed, collection);
        return (type instanceof Type.SetOf ? set(element, changed) : list(element, changed))
            .withMarks(marks);
      }
      return tuple(changed).withMarks(marks);
    }
    if (content instanceof Content.Mapping mapping) {
      Map<String, Value> changed = new LinkedHashMap<>(mapping.entries());
      changed.replaceAll((name, part) -> change.apply(ValuePath.into(type, name), part));
      return (type instanceof Type.MapOf map
              ? map(sharedType(changed.values(), map), changed)
              : object(changed))
          .withMarks(marks);
    }
    return this;
  }

  /** Roughly the bytes that the value would take if nothing in it were shared. */
  public long weight() {
    if (content instanceof Content.Composite parts) {
      return parts.summary().weight();
    }
    return Content.NODE_WEIGHT
        + (content instanceof Content.Characters text ? text.text().length() : 0L);
  }

  int depth() {
    return content instanceof Content.Composite parts ? parts.summary().depth() : 0;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Value other
        && content.equals(other.content)
        && type.equals(other.type)
        && marks.equals(other.marks);
  }

  @Override
  public int hashCode() {
    return content.hashCode();
  }

  @Override
  public String toString() {
    return Rendering.inline(this);
  }

  @JsonValue
  JsonNode toStored() {
    return StoredJson.write(this);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Value fromStored(JsonNode json) {
    return StoredJson.read(json);
  }

  private static Type sharedType(Collection<Value> parts, Type.CollectionOf before) {
    return parts.stream()
        .map(Value::type)
        .filter(part -> !Types.isDynamic(part))
        .findFirst()
        .orElse(before.element());
  }

  private Value asElement(Type element) {
    if (type.equals(element)) {
      return this;
    }
    if (!Types.isDynamic(type)) {
      throw new ValueException("all elements of a collection must have one type");
    }
    return new Value(element, content, marks);
  }

  private BigInteger asWhole(int bits) {
    BigInteger whole = asBigInteger();
    if (whole.bitLength() >= bits) {
      throw new ValueException("the number is too far from zero to fit in " + bits + " bits");
    }
    return whole;
  }

  private <T extends Content> T as(Class<T> form, String wanted) {
    if (form.isInstance(content)) {
      return form.cast(content);
    }
    String found = isNull() ? "null" : isKnown() ? Types.describe(type) : "not known yet";
    throw new ValueException(wanted + " is needed, but this is " + found);
  }
}
