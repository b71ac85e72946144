package dev.sutler.language.config;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Turns a body into an object by its schema. What is mistaken is reported and becomes unknown. */
final class BodyDecoder {
  private final Function<Expression, Value> evaluate;
  private final Diagnostics diagnostics;

  BodyDecoder(Function<Expression, Value> evaluate, Diagnostics diagnostics) {
    this.evaluate = evaluate;
    this.diagnostics = diagnostics;
  }

  Value decode(BlockSchema schema, Body body) {
    BodyReader reader = new BodyReader(body, body.range(), diagnostics);
    Map<String, Value> parts = new LinkedHashMap<>();
    schema
        .attributes()
        .forEach(
            (name, attribute) -> {
              Optional<Expression> expression = reader.optional(name);
              if (attribute.usage() == AttributeSchema.Usage.REQUIRED) {
                reader.required(name);
              }
              parts.put(
                  name,
                  expression
                      .map(
                          given ->
                              diagnostics
                                  .attempt(() -> attribute(name, attribute, given))
                                  .orElseGet(() -> Value.unknown(attribute.type())))
                      .orElseGet(() -> Value.nullOf(attribute.type())));
            });
    schema
        .blocks()
        .forEach((type, nested) -> parts.put(type, blocks(type, nested, reader, body.range())));
    reader.refuseRest();
    return Value.object(parts);
  }

  private Value attribute(String name, AttributeSchema schema, Expression expression) {
    Value value =
        TypeConstraint.of(schema.constraint())
            .convert(evaluate.apply(expression), "Argument \"" + name + "\"", expression.range());
    if (schema.usage() == AttributeSchema.Usage.COMPUTED && !value.isNull()) {
      throw DiagnosticsException.error(
          "read-only-argument",
          "Read-only attribute",
          "The provider decides \"%s\". Remove the argument.".formatted(name),
          expression.range());
    }
    if (schema.usage() == AttributeSchema.Usage.REQUIRED && value.isNull()) {
      throw DiagnosticsException.error(
          "missing-argument",
          "Missing argument",
          "\"%s\" is required, so it cannot be null.".formatted(name),
          expression.range());
    }
    return value;
  }

  private Value blocks(String type, NestedSchema schema, BodyReader reader, SourceRange owner) {
    List<Block> blocks =
        switch (schema.nesting()) {
          case SINGLE, GROUP -> reader.block(type).stream().toList();
          case LIST, SET -> reader.blocks(type);
          case MAP -> reader.blocks(type, "KEY");
        };
    checkNumber(type, schema, blocks, owner);
    List<Value> objects =
        blocks.stream().map(block -> decode(schema.block(), block.body())).toList();
    Value gathered =
        switch (schema.nesting()) {
          case SINGLE -> objects.isEmpty() ? Value.ofNull() : objects.get(0);
          case GROUP -> objects.isEmpty() ? absentGroup(schema.block(), owner) : objects.get(0);
          case LIST, SET -> Value.tuple(objects);
          case MAP -> byLabel(blocks, objects);
        };
    return diagnostics
        .attempt(
            () ->
                TypeConstraint.of(schema.blocksType())
                    .convert(gathered, "Block \"" + type + "\"", owner))
        .orElseGet(() -> Value.unknown(schema.blocksType()));
  }

  /** Nothing is required of a group that is left out, so its mistakes are dropped. */
  private Value absentGroup(BlockSchema schema, SourceRange owner) {
    return new BodyDecoder(evaluate, new Diagnostics())
        .decode(schema, new Body(List.of(), List.of(), owner));
  }

  private Value byLabel(List<Block> blocks, List<Value> objects) {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      if (entries.put(block.labels().get(0), objects.get(i)) != null) {
        diagnostics.error(
            "duplicate-block",
            "Block given twice",
            "Each %s block needs a label of its own.".formatted(block.type()),
            block.header());
      }
    }
    return Value.object(entries);
  }

  private void checkNumber(
      String type, NestedSchema schema, List<Block> blocks, SourceRange owner) {
    if (blocks.size() < schema.minItems()) {
      diagnostics.error(
          "block-count",
          "Too few blocks",
          "At least %d of \"%s\" must be given here.".formatted(schema.minItems(), type),
          owner);
    } else if (schema.maxItems() > 0 && blocks.size() > schema.maxItems()) {
      diagnostics.error(
          "block-count",
          "Too many blocks",
          "At most %d of \"%s\" may be given here.".formatted(schema.maxItems(), type),
          blocks.get(schema.maxItems()).header());
    }
  }
}
