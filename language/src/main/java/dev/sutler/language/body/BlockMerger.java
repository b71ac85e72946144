package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lays one block over another. An argument replaces the one of its name, and nested blocks replace
 * all those of their type, except that {@code lifecycle} is merged in turn.
 */
public final class BlockMerger {
  /** Lists the types that a variable had while it had its present default, oldest first. */
  public static final String EARLIER_TYPES = "types before overrides";

  private static final String LIFECYCLE = "lifecycle";
  private static final Set<String> CONDITIONS =
      Set.of("validation", "precondition", "postcondition");
  private static final Set<String> WITH_PROVIDER_BLOCKS =
      Set.of("resource", "data", "ephemeral", "action", "provider");

  private BlockMerger() {}

  static Block merge(Block base, Block override, Diagnostics diagnostics) {
    boolean open = WITH_PROVIDER_BLOCKS.contains(base.type());
    Body under = open ? DynamicBlock.revealIn(base.body(), diagnostics) : base.body();
    Body allowed = permitted(override, diagnostics);
    Body over = open ? DynamicBlock.revealIn(allowed, diagnostics) : allowed;
    Set<String> replaced = new HashSet<>();
    over.attributes().forEach(attribute -> replaced.add(attribute.name()));
    over.blocks().forEach(block -> replaced.add(DynamicBlock.typeGivenBy(block)));

    List<Attribute> attributes = new ArrayList<>(over.attributes());
    attributes.addAll(under.without(replaced).attributes());
    if (base.type().equals("variable")) {
      attributes.removeIf(attribute -> attribute.name().equals(EARLIER_TYPES));
      earlierTypes(under, over).ifPresent(attributes::add);
    }
    if (countsAlone(under) || countsAlone(over)) {
      // Where a merge brings count and for_each together, count is the one in force.
      attributes.removeIf(attribute -> attribute.name().equals("for_each"));
    }

    List<Block> blocks = new ArrayList<>();
    under.blocks().stream()
        .filter(block -> !replaced.contains(DynamicBlock.typeGivenBy(block)))
        .forEach(blocks::add);
    for (Block block : over.blocks()) {
      blocks.add(
          block.type().equals(LIFECYCLE)
              ? merge(lifecycleOf(base, block), block, diagnostics)
              : block);
    }
    return base.with(new Body(attributes, blocks, base.body().range()));
  }

  static Diagnostic notOverridable(String name, SourceRange range) {
    return Diagnostic.error(
        "invalid-override",
        "Cannot be overridden",
        "\"%s\" has no place in an override file. Move it to an ordinary file.".formatted(name),
        range);
  }

  private static Optional<Attribute> earlierTypes(Body under, Body over) {
    if (over.attribute("default").isPresent()) {
      return Optional.empty();
    }
    List<Expression> types = new ArrayList<>();
    under.expression(EARLIER_TYPES).map(Expression::children).ifPresent(types::addAll);
    under.expression("type").ifPresent(types::add);
    return Optional.of(
        new Attribute(
            EARLIER_TYPES, new Expression.TupleConstructor(types, under.range()), under.range()));
  }

  private static boolean countsAlone(Body body) {
    return body.attribute("count").isPresent() && body.attribute("for_each").isEmpty();
  }

  private static Block lifecycleOf(Block base, Block override) {
    return base.body().blocksOfType(LIFECYCLE).stream()
        .findFirst()
        .orElseGet(() -> override.with(new Body(List.of(), List.of(), override.body().range())));
  }

  /** What the block may override. An empty depends_on or ignore_changes says nothing. */
  private static Body permitted(Block override, Diagnostics diagnostics) {
    Body body = override.body();
    Set<String> dropped = new HashSet<>(Set.of("depends_on"));
    body.expression("depends_on")
        .filter(list -> !isEmptyList(list))
        .ifPresent(list -> diagnostics.add(notOverridable("depends_on", list.range())));
    if (override.type().equals(LIFECYCLE)
        && body.expression("ignore_changes").filter(BlockMerger::isEmptyList).isPresent()) {
      dropped.add("ignore_changes");
    }
    if (!WITH_PROVIDER_BLOCKS.contains(override.type())) {
      for (Block block : body.blocks()) {
        if (CONDITIONS.contains(block.type())) {
          diagnostics.add(notOverridable(block.type(), block.header()));
          dropped.add(block.type());
        }
      }
    }
    return body.without(dropped);
  }

  private static boolean isEmptyList(Expression expression) {
    return expression instanceof Expression.TupleConstructor list && list.elements().isEmpty();
  }
}
