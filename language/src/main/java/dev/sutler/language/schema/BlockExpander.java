package dev.sutler.language.schema;

import dev.sutler.language.body.DynamicBlock;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Generates the blocks that dynamic blocks stand for, within one bound for a whole body. */
final class BlockExpander {
  private static final int MAX_BLOCKS = 100_000;

  /** A block with the iterators that its expressions see, and the marks that it takes on. */
  record Bound(Block block, Map<String, Value> iterators, Set<Mark> marks) {}

  private final BlockSchema.Evaluate evaluate;
  private long generated;

  BlockExpander(BlockSchema.Evaluate evaluate) {
    this.evaluate = evaluate;
  }

  /**
   * The blocks, or nothing while their number is unknown.
   *
   * @throws DiagnosticsException if for_each or a label is unsuitable
   */
  Optional<List<Bound>> expand(DynamicBlock dynamic, Map<String, Value> outer) {
    Value collection = evaluate.apply(dynamic.forEach(), outer);
    Type type = collection.type();
    if (collection.isNull()
        || !(Types.isSequence(type) || Types.isMapping(type) || Types.isDynamic(type))) {
      throw DiagnosticsException.error(
          "invalid-for-each",
          "Unsuitable for_each",
          "A dynamic block repeats over a list, a set or a map, but this is %s. For no blocks, give it []."
              .formatted(collection.isNull() ? "null" : Types.describe(type)),
          dynamic.forEach().range());
    }
    if (!collection.isKnown()) {
      return Optional.empty();
    }
    count(collection.size(), dynamic);
    Value bare = collection.unmarked();
    Set<Mark> marks = collection.marks();
    List<Bound> blocks = new ArrayList<>();
    if (Types.isMapping(type)) {
      bare.attributes()
          .forEach((key, value) -> blocks.add(block(dynamic, outer, Value.of(key), value, marks)));
    } else {
      for (Value element : bare.elements()) {
        Value key = Types.isIndexed(type) ? Value.of(blocks.size()) : element;
        blocks.add(block(dynamic, outer, key, element, marks));
      }
    }
    return Optional.of(blocks);
  }

  /** The content with an unknown iterator, in which to find mistakes before there are elements. */
  static Bound anyBlock(DynamicBlock dynamic, Map<String, Value> outer) {
    return new Bound(
        dynamic.content(), bind(dynamic, outer, Value.unknown(), Value.unknown()), Set.of());
  }

  private Bound block(
      DynamicBlock dynamic, Map<String, Value> outer, Value key, Value value, Set<Mark> marks) {
    Map<String, Value> iterators =
        bind(dynamic, outer, key.withMarks(marks), value.withMarks(marks));
    Block written = dynamic.written();
    return new Bound(
        new Block(
            written.labels().get(0),
            dynamic.labels().stream().map(label -> label(label, iterators)).toList(),
            dynamic.content().body(),
            written.header(),
            written.range()),
        iterators,
        marks);
  }

  private static Map<String, Value> bind(
      DynamicBlock dynamic, Map<String, Value> outer, Value key, Value value) {
    Map<String, Value> iterators = new HashMap<>(outer);
    iterators.put(dynamic.iterator(), Value.object(Map.of("key", key, "value", value)));
    return iterators;
  }

  private String label(Expression expression, Map<String, Value> iterators) {
    Value label =
        TypeConstraint.of(Type.STRING)
            .convert(evaluate.apply(expression, iterators), "The label", expression.range());
    if (!label.isPresent() || label.isMarked()) {
      throw DynamicBlock.invalid(
          "A label must be known while planning, and be neither null nor sensitive.",
          expression.range());
    }
    return label.asString();
  }

  private void count(int blocks, DynamicBlock dynamic) {
    generated += blocks;
    if (generated > MAX_BLOCKS) {
      throw DiagnosticsException.error(
          "limit-exceeded",
          "Too many blocks",
          "The dynamic blocks of one instance may generate %d blocks at most."
              .formatted(MAX_BLOCKS),
          dynamic.written().header());
    }
  }
}
