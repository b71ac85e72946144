package dev.sutler.language.syntax;

import dev.sutler.language.diagnostic.SourceRange;
import java.util.List;

/**
 * <code>type "label" { body }</code>.
 *
 * @param header the type and the labels
 * @param range the whole block
 */
public record Block(
    String type, List<String> labels, Body body, SourceRange header, SourceRange range) {
  public Block {
    labels = List.copyOf(labels);
  }

  /** The same block around another body. */
  public Block with(Body other) {
    return new Block(type, labels, other, header, range);
  }
}
