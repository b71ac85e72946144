package dev.sutler.language.parser;

import dev.sutler.language.syntax.Expression;
import org.jspecify.annotations.Nullable;

/** The {@code key, value in collection} with which for expressions and for directives begin. */
record ForClause(@Nullable String keyName, String valueName, Expression collection) {

  /** Parses what follows the word {@code for}. */
  static ForClause parse(Tokens tokens, ExpressionParser expressions) {
    String first = tokens.expect(Token.Kind.NAME, "a name after \"for\"").text();
    String second =
        tokens.skip(",") ? tokens.expect(Token.Kind.NAME, "a name for the value").text() : null;
    tokens.expect("in", "\"in\" and a collection");
    Expression collection = expressions.expression();
    return second == null
        ? new ForClause(null, first, collection)
        : new ForClause(first, second, collection);
  }
}
