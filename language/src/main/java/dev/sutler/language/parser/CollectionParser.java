package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.List;

/** Parses tuples, objects and the for expressions that build them, after their opening bracket. */
record CollectionParser(Tokens tokens, ExpressionParser expressions) {

  Expression tuple(SourceRange start) {
    if (tokens.skip("for")) {
      return forExpression(start, false);
    }
    List<Expression> elements = new ArrayList<>();
    while (!tokens.peek().is("]")) {
      elements.add(expressions.expression());
      if (!tokens.skip(",")) {
        break;
      }
    }
    tokens.expect("]", "a comma or \"]\"");
    return new Expression.TupleConstructor(elements, tokens.since(start));
  }

  Expression object(SourceRange start) {
    tokens.skipNewlines();
    if (tokens.skip("for")) {
      tokens.ignoreNewlines();
      return forExpression(start, true);
    }
    List<Expression.ObjectItem> items = new ArrayList<>();
    while (!tokens.skip("}")) {
      items.add(item());
      if (!tokens.skip(",") && !tokens.peek().is("}")) {
        tokens.expect(Token.Kind.NEWLINE, "a comma, a line break or \"}\"");
      }
      tokens.skipNewlines();
    }
    return new Expression.ObjectConstructor(items, tokens.since(start));
  }

  private Expression.ObjectItem item() {
    Token first = tokens.peek();
    Expression key = expressions.expression();
    if (first.is(Token.Kind.NAME) && key.range().equals(first.range())) {
      key = new Expression.StringLiteral(first.text(), first.range());
    }
    if (!tokens.skip(":")) {
      tokens.expect("=", "\"=\" and a value after the key");
    }
    return new Expression.ObjectItem(key, expressions.expression());
  }

  private Expression forExpression(SourceRange start, boolean buildsObject) {
    ForClause clause = ForClause.parse(tokens, expressions);
    tokens.expect(":", "\":\" after the collection");
    Expression key = null;
    if (buildsObject) {
      key = expressions.expression();
      tokens.expect("=>", "\"=>\" between key and value");
    }
    Expression value = expressions.expression();
    boolean grouped = buildsObject && tokens.skip("...");
    Expression condition = tokens.skip("if") ? expressions.expression() : null;
    String closing = buildsObject ? "}" : "]";
    tokens.expect(closing, "\"" + closing + "\" to end the for expression");
    return new Expression.For(
        clause.keyName(),
        clause.valueName(),
        clause.collection(),
        key,
        value,
        condition,
        grouped,
        tokens.since(start));
  }
}
