package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The meanings that a value from {@link Parser#parseJson} can have besides the literal one. Every
 * method throws {@link DiagnosticsException} with all the mistakes that it finds.
 */
public final class JsonExpressions {
  private JsonExpressions() {}

  /** The value with each string, and each key, read as a template. */
  public static Expression templates(Expression json) {
    return ExpressionParser.requireWalkable(mapStrings(json, JsonExpressions::template));
  }

  /** The value with each string read as native syntax: a type, a keyword or a reference. */
  public static Expression code(Expression json) {
    return ExpressionParser.requireWalkable(mapStrings(json, JsonExpressions::expression));
  }

  /** Refuses an object that has a key twice, which only the native syntax allows. */
  public static void requireDistinctKeys(Expression json) {
    Diagnostics diagnostics = new Diagnostics();
    findRepeatedKeys(json, diagnostics);
    diagnostics.throwIfErrors();
  }

  private static void findRepeatedKeys(Expression json, Diagnostics diagnostics) {
    if (json instanceof Expression.TupleConstructor array) {
      array.elements().forEach(element -> findRepeatedKeys(element, diagnostics));
    } else if (json instanceof Expression.ObjectConstructor object) {
      Set<String> keys = new HashSet<>();
      for (Expression.ObjectItem item : object.items()) {
        if (item.key() instanceof Expression.StringLiteral key && !keys.add(key.value())) {
          diagnostics.error(
              "duplicate-key",
              "Key given twice",
              "This object already has that key. Remove one of them.",
              key.range());
        }
        findRepeatedKeys(item.value(), diagnostics);
      }
    }
  }

  private static Expression template(Expression.StringLiteral string) {
    if (!string.value().contains("${") && !string.value().contains("%{")) {
      return string;
    }
    return Parser.parse(
        diagnostics -> Parser.template(JsonString.inside(string, diagnostics), string.range()));
  }

  private static Expression expression(Expression.StringLiteral string) {
    return Parser.parse(diagnostics -> Parser.expression(JsonString.inside(string, diagnostics)));
  }

  private static Expression mapStrings(
      Expression json, Function<Expression.StringLiteral, Expression> meaning) {
    return Parser.parse(diagnostics -> mapStrings(json, meaning, diagnostics));
  }

  private static Expression mapStrings(
      Expression json,
      Function<Expression.StringLiteral, Expression> meaning,
      Diagnostics diagnostics) {
    if (json instanceof Expression.StringLiteral string) {
      return diagnostics.attempt(() -> meaning.apply(string)).orElse(string);
    }
    if (json instanceof Expression.TupleConstructor array) {
      List<Expression> elements = new ArrayList<>();
      for (Expression element : array.elements()) {
        elements.add(mapStrings(element, meaning, diagnostics));
      }
      return new Expression.TupleConstructor(elements, json.range());
    }
    if (json instanceof Expression.ObjectConstructor object) {
      List<Expression.ObjectItem> items = new ArrayList<>();
      for (Expression.ObjectItem item : object.items()) {
        // Only a provider's schema tells whether this is a comment, which may say anything.
        boolean comment =
            item.key() instanceof Expression.StringLiteral key
                && key.value().equals(JsonBodies.COMMENT);
        items.add(
            new Expression.ObjectItem(
                mapStrings(item.key(), meaning, diagnostics),
                mapStrings(item.value(), meaning, comment ? new Diagnostics() : diagnostics)));
      }
      return new Expression.ObjectConstructor(items, json.range());
    }
    return json;
  }
}
