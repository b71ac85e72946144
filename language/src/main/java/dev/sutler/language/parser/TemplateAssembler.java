package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Nests the flat pieces of a template by its directives, and joins neighbouring text. */
final class TemplateAssembler {
  private final Deque<TemplatePiece> remaining;
  private final Tokens tokens;

  TemplateAssembler(List<TemplatePiece> pieces, Tokens tokens) {
    this.remaining = new ArrayDeque<>(pieces);
    this.tokens = tokens;
  }

  Expression assemble(SourceRange range) {
    if (remaining.size() == 1 && remaining.peek() instanceof TemplatePiece.Interpolation only) {
      return new Expression.TemplateWrap(only.expression(), range);
    }
    Expression template = upToCloser(range);
    if (remaining.peek() instanceof TemplatePiece.Closer stray) {
      throw unbalanced(
          "This %s has no directive to belong to. Remove it, or add the opening one."
              .formatted(stray.keyword()),
          stray.range());
    }
    return template;
  }

  private Expression upToCloser(SourceRange range) {
    List<Expression> parts = new ArrayList<>();
    while (!remaining.isEmpty() && !(remaining.peek() instanceof TemplatePiece.Closer)) {
      TemplatePiece piece = remaining.remove();
      if (piece instanceof TemplatePiece.Text text) {
        parts.add(joinedText(text));
      } else if (piece instanceof TemplatePiece.Interpolation interpolation) {
        parts.add(interpolation.expression());
      } else if (piece instanceof TemplatePiece.If opening) {
        parts.add(tokens.nested(() -> conditional(opening)));
      } else if (piece instanceof TemplatePiece.For opening) {
        parts.add(tokens.nested(() -> loop(opening)));
      }
    }
    if (parts.isEmpty()) {
      return new Expression.StringLiteral("", range);
    }
    return parts.size() == 1 && parts.get(0) instanceof Expression.StringLiteral text
        ? new Expression.StringLiteral(text.value(), range)
        : new Expression.Template(parts, range);
  }

  private Expression joinedText(TemplatePiece.Text first) {
    StringBuilder joined = new StringBuilder(first.value());
    SourceRange range = first.range();
    while (remaining.peek() instanceof TemplatePiece.Text text) {
      joined.append(text.value());
      range = range.through(remaining.remove().range());
    }
    return new Expression.StringLiteral(joined.toString(), range);
  }

  private Expression conditional(TemplatePiece.If opening) {
    SourceRange range = opening.range();
    Expression whenTrue = upToCloser(range);
    Expression whenFalse =
        skip("else") ? upToCloser(range) : new Expression.StringLiteral("", range);
    close("endif", range);
    return new Expression.Conditional(opening.condition(), whenTrue, whenFalse, range);
  }

  private Expression loop(TemplatePiece.For opening) {
    Expression body = upToCloser(opening.range());
    close("endfor", opening.range());
    ForClause clause = opening.clause();
    return new Expression.TemplateFor(
        clause.keyName(), clause.valueName(), clause.collection(), body, opening.range());
  }

  private void close(String keyword, SourceRange opening) {
    if (!skip(keyword)) {
      throw unbalanced("End this directive with %{ " + keyword + " }.", opening);
    }
  }

  private boolean skip(String keyword) {
    boolean found =
        remaining.peek() instanceof TemplatePiece.Closer closer && closer.keyword().equals(keyword);
    if (found) {
      remaining.remove();
    }
    return found;
  }

  private static DiagnosticsException unbalanced(String detail, SourceRange range) {
    return DiagnosticsException.error(
        "unbalanced-directive", "Unbalanced template directive", detail, range);
  }
}
