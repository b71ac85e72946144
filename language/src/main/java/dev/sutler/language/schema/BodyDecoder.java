package dev.sutler.language.schema;

import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.DynamicBlock;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.parser.JsonBodies;
import dev.sutler.language.parser.JsonExpressions;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a body into an object by its schema. What is mistaken is reported and becomes unknown. */
final class BodyDecoder {
  private final BlockSchema.Evaluate evaluate;
  private final BlockExpander expander;
  private final Diagnostics diagnostics;

  BodyDecoder(BlockSchema.Evaluate evaluate, Diagnostics diagnostics) {
    this.evaluate = evaluate;
    this.expander = new BlockExpander(evaluate);
    this.diagnostics = diagnostics;
  }

  Value decode(BlockSchema declared, Body written, Map<String, Value> iterators) {
    BlockSchema schema = AttributeBlocks.adapt(declared, written);
    Body body = withJsonBlocks(schema, written);
    List<Block> unknownBlocks =
        body.blocks().stream()
            .filter(block -> !schema.blocks().containsKey(DynamicBlock.typeGivenBy(block)))
            .toList();
    BodyReader reader =
        new BodyReader(
            new Body(body.attributes(), unknownBlocks, body.range()), body.range(), diagnostics);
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
                                  .attempt(() -> attribute(name, attribute, given, iterators))
                                  .orElseGet(() -> Value.unknown(attribute.type())))
                      .orElseGet(() -> Value.nullOf(attribute.type())));
            });
    schema
        .blocks()
        .forEach(
            (type, nested) -> {
              reader.blocks(type);
              Value found = blocks(type, nested, body, iterators);
              // An attribute for which a dynamic block makes nothing is not set.
              boolean unset =
                  !declared.blocks().containsKey(type) && found.isPresent() && found.size() == 0;
              parts.put(type, unset ? Value.nullOf(found.type()) : found);
            });
    reader.refuseRest();
    return Value.object(parts);
  }

  private Body withJsonBlocks(BlockSchema schema, Body written) {
    Map<String, Integer> labelCounts = new HashMap<>();
    if (!schema.attributes().containsKey(DynamicBlock.KEYWORD)) {
      labelCounts.put(DynamicBlock.KEYWORD, 1);
    }
    schema.blocks().forEach((type, nested) -> labelCounts.put(type, labelCount(nested)));
    Body body = JsonBodies.withBlocks(written, labelCounts, diagnostics);
    JsonBodies.refuseRepeated(body.attributes(), diagnostics);
    return body;
  }

  private static int labelCount(NestedSchema schema) {
    return schema.nesting() == NestedSchema.Nesting.MAP ? 1 : 0;
  }

  private Value attribute(
      String name, AttributeSchema schema, Expression expression, Map<String, Value> iterators) {
    if (expression.range().file().isJson()) {
      JsonExpressions.requireDistinctKeys(expression);
    }
    Value value =
        TypeConstraint.of(schema.constraint())
            .convert(
                evaluate.apply(expression, iterators),
                "Argument \"" + name + "\"",
                expression.range());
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

  private Value blocks(String type, NestedSchema schema, Body body, Map<String, Value> iterators) {
    SourceRange owner = body.range();
    List<BlockExpander.Bound> found = new ArrayList<>();
    boolean known = true;
    for (Block block : body.blocks()) {
      if (DynamicBlock.typeGivenBy(block).equals(type)) {
        Optional<List<BlockExpander.Bound>> expanded =
            diagnostics.attempt(() -> expand(block, schema, iterators)).flatMap(result -> result);
        expanded.ifPresent(found::addAll);
        known &= expanded.isPresent();
      }
    }
    List<Value> objects = found.stream().map(bound -> decode(schema, bound)).toList();
    if (!known) {
      return Value.unknown(schema.blocksType());
    }
    List<Block> blocks = found.stream().map(BlockExpander.Bound::block).toList();
    checkNumber(type, schema, blocks, owner);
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

  private Value decode(NestedSchema schema, BlockExpander.Bound bound) {
    return decode(schema.block(), bound.block().body(), bound.iterators()).withMarks(bound.marks());
  }

  /** The blocks that one stands for, or nothing while their number is unknown. */
  private Optional<List<BlockExpander.Bound>> expand(
      Block block, NestedSchema schema, Map<String, Value> iterators) {
    if (!block.type().equals(DynamicBlock.KEYWORD)) {
      requireLabels(block, block.labels().size(), schema);
      return Optional.of(List.of(new BlockExpander.Bound(block, iterators, Set.of())));
    }
    DynamicBlock dynamic = DynamicBlock.read(block);
    requireLabels(block, dynamic.labels().size(), schema);
    Optional<List<BlockExpander.Bound>> blocks = expander.expand(dynamic, iterators);
    if (blocks.isEmpty()) {
      decode(schema, BlockExpander.anyBlock(dynamic, iterators));
    }
    return blocks;
  }

  private static void requireLabels(Block block, int given, NestedSchema schema) {
    if (given != labelCount(schema)) {
      throw DiagnosticsException.error(
          "wrong-labels",
          "Wrong number of labels",
          "A %s block takes %s."
              .formatted(
                  DynamicBlock.typeGivenBy(block),
                  labelCount(schema) == 0 ? "no label" : "one label, its key"),
          block.header());
    }
  }

  /** Nothing is required of a group that is left out, so its mistakes are dropped. */
  private Value absentGroup(BlockSchema schema, SourceRange owner) {
    return new BodyDecoder(evaluate, new Diagnostics())
        .decode(schema, new Body(List.of(), List.of(), owner), Map.of());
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
    boolean single =
        schema.nesting() == NestedSchema.Nesting.SINGLE
            || schema.nesting() == NestedSchema.Nesting.GROUP;
    int most = single ? 1 : schema.maxItems();
    if (blocks.size() < schema.minItems()) {
      diagnostics.error(
          "block-count",
          "Too few blocks",
          "At least %d of \"%s\" must be given here.".formatted(schema.minItems(), type),
          owner);
    } else if (most > 0 && blocks.size() > most) {
      diagnostics.error(
          "block-count",
          "Too many blocks",
          "At most %d of \"%s\" may be given here.".formatted(most, type),
          blocks.get(most).header());
    }
  }
}
