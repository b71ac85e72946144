package dev.sutler.language.syntax;

import dev.sutler.language.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The attributes and blocks of a file or a block, each in the order written. */
public record Body(List<Attribute> attributes, List<Block> blocks, SourceRange range) {
  public Body {
    attributes = List.copyOf(attributes);
    blocks = List.copyOf(blocks);
  }

  public Optional<Attribute> attribute(String name) {
    return attributes.stream().filter(attribute -> attribute.name().equals(name)).findFirst();
  }

  /** The expression of the attribute called {@code name}. */
  public Optional<Expression> expression(String name) {
    return attribute(name).map(Attribute::expression);
  }

  public List<Block> blocksOfType(String type) {
    return blocks.stream().filter(block -> block.type().equals(type)).toList();
  }

  /** What remains without the attributes and blocks of the given names. */
  public Body without(Set<String> names) {
    return new Body(
        attributes.stream().filter(attribute -> !names.contains(attribute.name())).toList(),
        blocks.stream().filter(block -> !names.contains(block.type())).toList(),
        range);
  }
}
