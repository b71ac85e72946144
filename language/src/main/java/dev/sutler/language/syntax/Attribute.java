package dev.sutler.language.syntax;

import dev.sutler.language.diagnostic.SourceRange;

/** {@code name = expression} in a body. */
public record Attribute(String name, Expression expression, SourceRange nameRange) {
  public SourceRange range() {
    return nameRange.through(expression.range());
  }
}
