package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;

/** A template is first read as a flat list of these, since whitespace is trimmed before nesting. */
sealed interface TemplatePiece {
  SourceRange range();

  /** No more than one line of text. */
  record Text(String value, SourceRange range) implements TemplatePiece {}

  record Interpolation(Expression expression, SourceRange range) implements TemplatePiece {}

  record If(Expression condition, SourceRange range) implements TemplatePiece {}

  record For(ForClause clause, SourceRange range) implements TemplatePiece {}

  /** {@code else}, {@code endif} or {@code endfor}. */
  record Closer(String keyword, SourceRange range) implements TemplatePiece {}
}
