package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.BinaryOperator;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.UnaryOperator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Parses operators, terms and function calls, and leaves the other constructs to their parsers. */
record ExpressionParser(Tokens tokens) {
  /** Chains such as {@code a + b + c} parse in a loop, yet make a tree as tall as they are long. */
  static final int MAX_HEIGHT = 512;

  private static final int MAX_NUMBER_LENGTH = 4096;
  private static final Map<String, BinaryOperator> OPERATORS =
      Arrays.stream(BinaryOperator.values())
          .collect(Collectors.toMap(BinaryOperator::symbol, operator -> operator));

  /** Parses an expression that is part of no other. */
  Expression whole() {
    return requireWalkable(expression());
  }

  static Expression requireWalkable(Expression root) {
    List<Expression> level = List.of(root);
    for (int height = 0; !level.isEmpty(); height++) {
      if (height == MAX_HEIGHT) {
        throw DiagnosticsException.error(
            "limit-exceeded",
            "Expression too long",
            "No more than %d operations can be chained. Move parts to local values."
                .formatted(MAX_HEIGHT),
            root.range());
      }
      List<Expression> below = new ArrayList<>();
      level.forEach(expression -> below.addAll(expression.children()));
      level = below;
    }
    return root;
  }

  Expression expression() {
    return tokens.nested(this::conditional);
  }

  private Expression conditional() {
    Expression condition = binary(0);
    if (!tokens.skip("?")) {
      return condition;
    }
    Expression whenTrue = expression();
    tokens.expect(":", "\":\" and the result for a false condition");
    Expression whenFalse = expression();
    return new Expression.Conditional(
        condition, whenTrue, whenFalse, tokens.since(condition.range()));
  }

  private Expression binary(int looserPrecedence) {
    Expression left = unary();
    while (tokens.peek().is(Token.Kind.SYMBOL)) {
      BinaryOperator operator = OPERATORS.get(tokens.peek().text());
      if (operator == null || operator.precedence() <= looserPrecedence) {
        break;
      }
      tokens.next();
      Expression right = tokens.nested(() -> binary(operator.precedence()));
      left = new Expression.Binary(operator, left, right, tokens.since(left.range()));
    }
    return left;
  }

  private Expression unary() {
    SourceRange start = tokens.peek().range();
    for (UnaryOperator operator : UnaryOperator.values()) {
      if (tokens.skip(operator.symbol())) {
        return new Expression.Unary(operator, tokens.nested(this::unary), tokens.since(start));
      }
    }
    return new TraversalParser(tokens, this).after(term());
  }

  private Expression term() {
    Token token = tokens.peek();
    if (token.is(Token.Kind.NUMBER)) {
      return number(tokens.next());
    }
    if (token.is(Token.Kind.NAME)) {
      return named(tokens.next());
    }
    if (token.is(Token.Kind.TEMPLATE_START)) {
      return new TemplateParser(tokens, this)
          .template(tokens.next().range(), token.text().startsWith("<<-"));
    }
    if (tokens.skip("[")) {
      return new CollectionParser(tokens, this).tuple(token.range());
    }
    if (tokens.skip("{")) {
      return new CollectionParser(tokens, this).object(token.range());
    }
    tokens.expect("(", "a value");
    Expression inner = expression();
    tokens.expect(")", "\")\"");
    return new Expression.Parenthesized(inner, tokens.since(token.range()));
  }

  static Expression number(Token token) {
    try {
      if (token.text().length() <= MAX_NUMBER_LENGTH) {
        return new Expression.NumberLiteral(new BigDecimal(token.text()), token.range());
      }
    } catch (NumberFormatException e) {
      throw DiagnosticsException.error(
          "invalid-number",
          "Malformed number",
          "This is not a number. If it is text, such as a version or an address, put it in quotes.",
          token.range());
    }
    throw DiagnosticsException.error(
        "limit-exceeded",
        "Number too long",
        "A number may have %d digits at most.".formatted(MAX_NUMBER_LENGTH),
        token.range());
  }

  private Expression named(Token name) {
    if (tokens.peek().is("(") || tokens.peek().is("::")) {
      return call(name);
    }
    return switch (name.text()) {
      case "null" -> new Expression.NullLiteral(name.range());
      case "true", "false" -> new Expression.BoolLiteral(name.is("true"), name.range());
      default -> new Expression.Variable(name.text(), name.range());
    };
  }

  private Expression call(Token first) {
    StringBuilder name = new StringBuilder(first.text());
    while (tokens.skip("::")) {
      name.append("::").append(tokens.expect(Token.Kind.NAME, "a function's name").text());
    }
    SourceRange nameRange = tokens.since(first.range());
    tokens.expect("(", "\"(\" and the function's arguments");
    List<Expression> arguments = new ArrayList<>();
    boolean expandFinal = false;
    while (!tokens.peek().is(")")) {
      arguments.add(expression());
      expandFinal = tokens.skip("...");
      if (expandFinal || !tokens.skip(",")) {
        break;
      }
    }
    tokens.expect(
        ")", expandFinal ? "\")\", as only the last argument can be expanded" : "a comma or \")\"");
    return new Expression.Call(
        name.toString(), arguments, expandFinal, nameRange, tokens.since(nameRange));
  }
}
