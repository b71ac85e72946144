package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.UnaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Parses JSON into literals, tuples and objects. Unlike a data binder, it keeps repeated keys and
 * the place of every part, and never quotes the text in an error.
 */
record JsonParser(Cursor cursor) {
  private static final Pattern NUMBER =
      Pattern.compile("(?:0|[1-9][0-9]*+)(?:\\.[0-9]++)?(?:[eE][+-]?[0-9]++)?");

  Expression document() {
    Expression value = value(0);
    skipBlanks();
    if (!cursor.atEnd()) {
      throw unexpected("nothing more after the JSON value");
    }
    return value;
  }

  private Expression value(int depth) {
    cursor.countToken();
    skipBlanks();
    int start = cursor.position();
    if (depth == Tokens.MAX_NESTING) {
      throw Tokens.tooDeep(cursor.since(start));
    }
    if (cursor.at("\"")) {
      return JsonString.read(cursor);
    }
    if (cursor.skip("{")) {
      return new Expression.ObjectConstructor(upTo("}", () -> item(depth)), cursor.since(start));
    }
    if (cursor.skip("[")) {
      return new Expression.TupleConstructor(
          upTo("]", () -> value(depth + 1)), cursor.since(start));
    }
    if (cursor.skip("null")) {
      return new Expression.NullLiteral(cursor.since(start));
    }
    boolean truth = cursor.skip("true");
    if (truth || cursor.skip("false")) {
      return new Expression.BoolLiteral(truth, cursor.since(start));
    }
    return cursor.skip("-")
        ? new Expression.Unary(UnaryOperator.NEGATE, number(), cursor.since(start))
        : number();
  }

  private Expression number() {
    int start = cursor.position();
    if (!cursor.skip(NUMBER)) {
      throw unexpected("a JSON value");
    }
    return ExpressionParser.number(cursor.token(Token.Kind.NUMBER, start));
  }

  private Expression.ObjectItem item(int depth) {
    if (!cursor.at("\"")) {
      throw unexpected("a name in double quotes");
    }
    cursor.countToken();
    Expression key = JsonString.read(cursor);
    if (!skip(":")) {
      throw unexpected("\":\" after the name");
    }
    return new Expression.ObjectItem(key, value(depth + 1));
  }

  private <T> List<T> upTo(String closing, Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    boolean more = !skip(closing);
    while (more) {
      elements.add(element.get());
      more = !skip(closing);
      int comma = cursor.position();
      if (more && !cursor.skip(",")) {
        throw unexpected("a comma or \"" + closing + "\"");
      }
      SourceRange range = cursor.since(comma);
      if (more && skip(closing)) {
        cursor.error(
            "unexpected-token",
            "Syntax error",
            "JSON allows no comma after the last item. Remove it.",
            range);
        more = false;
      }
    }
    return elements;
  }

  private boolean skip(String symbol) {
    skipBlanks();
    return cursor.skip(symbol);
  }

  private void skipBlanks() {
    while (!cursor.atEnd() && " \t\r\n".indexOf(cursor.peek()) >= 0) {
      cursor.take();
    }
  }

  private DiagnosticsException unexpected(String expectation) {
    String advice = "";
    if (cursor.atEnd()) {
      advice = " The file ends here.";
    } else if (cursor.at("/") || cursor.at("#")) {
      advice = " JSON has no comments; in a block, use a property named \"//\".";
    }
    return DiagnosticsException.error(
        "unexpected-token",
        "Syntax error",
        "Expected %s.%s".formatted(expectation, advice),
        cursor.since(cursor.position()));
  }
}
