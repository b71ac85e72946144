package dev.sutler.language.parser;

import dev.sutler.language.syntax.Expression;

/** Parses the attribute accesses, indexes and splats that follow a term. */
record TraversalParser(Tokens tokens, ExpressionParser expressions) {

  Expression after(Expression term) {
    Expression result = term;
    while (true) {
      if (tokens.skip(".")) {
        result = tokens.peek().is("*") ? attributeSplat(result) : step(result);
      } else if (tokens.skip("[")) {
        result = tokens.peek().is("*") ? fullSplat(result) : index(result);
      } else {
        return result;
      }
    }
  }

  private Expression step(Expression target) {
    if (tokens.peek().is(Token.Kind.NUMBER)) {
      if (tokens.peek().text().contains(".")) {
        throw tokens.unexpected("one index after a dot (write several as [0][1])");
      }
      return new Expression.Index(
          target, ExpressionParser.number(tokens.next()), tokens.since(target.range()));
    }
    Token name = tokens.expect(Token.Kind.NAME, "an attribute's name after the dot");
    return new Expression.GetAttribute(target, name.text(), tokens.since(target.range()));
  }

  private Expression index(Expression target) {
    Expression key = expressions.expression();
    tokens.expect("]", "\"]\" after the index");
    return new Expression.Index(target, key, tokens.since(target.range()));
  }

  /** After {@code .*} only dotted steps apply to each element; an index applies to the result. */
  private Expression attributeSplat(Expression source) {
    Expression each = new Expression.SplatItem(tokens.next().range());
    while (tokens.skip(".")) {
      each = step(each);
    }
    return new Expression.Splat(source, each, tokens.since(source.range()));
  }

  private Expression fullSplat(Expression source) {
    Expression item = new Expression.SplatItem(tokens.next().range());
    tokens.expect("]", "\"]\" after \"[*\"");
    return new Expression.Splat(
        source, tokens.nested(() -> after(item)), tokens.since(source.range()));
  }
}
