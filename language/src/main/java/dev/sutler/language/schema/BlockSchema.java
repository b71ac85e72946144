package dev.sutler.language.schema;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The attributes and nested blocks that a block may have, each sorted by name. */
public record BlockSchema(
    Map<String, AttributeSchema> attributes, Map<String, NestedSchema> blocks) {
  public BlockSchema {
    attributes = Collections.unmodifiableSortedMap(new TreeMap<>(attributes));
    blocks = Collections.unmodifiableSortedMap(new TreeMap<>(blocks));
  }

  /** Evaluates an expression in which the iterators of the dynamic blocks around it are bound. */
  @FunctionalInterface
  public interface Evaluate {
    Value apply(Expression expression, Map<String, Value> iterators);
  }

  public static BlockSchema of(Map<String, AttributeSchema> attributes) {
    return new BlockSchema(attributes, Map.of());
  }

  /** The type of the objects that this schema describes. */
  public Type.ObjectOf type() {
    Map<String, Type> types = new LinkedHashMap<>();
    attributes.forEach((name, attribute) -> types.put(name, attribute.type()));
    blocks.forEach((name, nested) -> types.put(name, nested.blocksType()));
    return Type.object(types);
  }

  /**
   * The body as an object with every attribute of the schema; those not set are null.
   *
   * @throws DiagnosticsException with all of the body's mistakes
   */
  public Value decode(Body body, Evaluate evaluate) {
    Diagnostics diagnostics = new Diagnostics();
    Value object = new BodyDecoder(evaluate, diagnostics).decode(this, body, Map.of());
    diagnostics.throwIfErrors();
    return object;
  }

  /** The object, with the attributes that the schema calls sensitive marked so, at any depth. */
  public Value markSensitive(Value object) {
    if (!object.isPresent()) {
      return object;
    }
    Map<String, Value> parts = new LinkedHashMap<>(object.attributes());
    attributes.forEach(
        (name, attribute) ->
            parts.computeIfPresent(
                name,
                (key, part) ->
                    attribute.sensitive()
                        ? part.withMark(Mark.SENSITIVE)
                        : attribute
                            .nested()
                            .map(nested -> nested.markSensitive(part))
                            .orElse(part)));
    blocks.forEach(
        (name, nested) -> parts.computeIfPresent(name, (key, part) -> nested.markSensitive(part)));
    return Value.object(parts).withMarks(object.marks());
  }

  Type constraint() {
    Map<String, Type> types = new LinkedHashMap<>();
    Set<String> optional = new LinkedHashSet<>();
    attributes.forEach(
        (name, attribute) -> {
          types.put(name, attribute.constraint());
          if (attribute.usage() != AttributeSchema.Usage.REQUIRED) {
            optional.add(name);
          }
        });
    return Type.object(types, optional);
  }
}
