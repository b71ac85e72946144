package dev.sutler.terraform.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.BinaryOperator;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Adds to a variable's JSON Schema what its validations plainly demand. Any other condition is left
 * to the run, so that a form refuses nothing that the run would take.
 *
 * @param subjects the schema of each name that a condition may test: {@code var.NAME}, or a loop's
 */
record ValidationKeywords(Map<String, ObjectNode> subjects, Map<String, Attribute> locals) {

  /** The patterns that mean the same in RE2, which runs use, and in JavaScript, which forms use. */
  private static final Pattern PORTABLE =
      Pattern.compile(
          "(?:\\\\[dDwWbnt^$\\\\.*+?()\\[\\]{}|/]|\\(\\?:|\\((?!\\?)|\\[(?!\\^?\\]|:)|\\{\\d+,?\\d*}"
              + "|\\\\-(?=[^\\[\\]]*])|[ -~&&[^\\\\(\\[{}]])*+");

  static void addTo(ObjectNode schema, VariableConfig variable, Map<String, Attribute> locals) {
    var keywords = new ValidationKeywords(Map.of("var." + variable.name(), schema), locals);
    variable.validations().forEach(validation -> keywords.demand(validation.condition()));
  }

  private void demand(Expression condition) {
    if (condition instanceof Expression.Parenthesized group) {
      demand(group.inner());
    } else if (condition instanceof Expression.Conditional choice) {
      if (isNullTest(choice.condition(), BinaryOperator.EQUAL)) {
        demand(choice.whenFalse());
      } else if (isNullTest(choice.condition(), BinaryOperator.NOT_EQUAL)) {
        demand(choice.whenTrue());
      }
    } else if (condition instanceof Expression.Binary binary) {
      demand(binary);
    } else if (condition instanceof Expression.Call call && !call.expandFinal()) {
      demand(call.name(), call.arguments());
    }
  }

  private void demand(Expression.Binary binary) {
    if (binary.operator() == BinaryOperator.AND) {
      demand(binary.left());
      demand(binary.right());
    } else if (binary.operator() != BinaryOperator.OR) {
      String symbol = binary.operator().symbol();
      String mirrored = symbol.contains("<") ? symbol.replace('<', '>') : symbol.replace('>', '<');
      compare(binary.left(), symbol, binary.right());
      compare(binary.right(), mirrored, binary.left());
    } else if (isNullTest(binary.left(), BinaryOperator.EQUAL)) {
      demand(binary.right());
    } else {
      oneOf(alternatives(binary));
    }
  }

  private void demand(String function, List<Expression> arguments) {
    if (function.equals("contains") && arguments.size() == 2) {
      constant(arguments.get(0)).ifPresent(values -> allow(arguments.get(1), values));
    } else if (function.equals("can") && arguments.size() == 1) {
      match(argumentsOf(arguments.get(0), "regex"));
    } else if (function.equals("alltrue")
        && arguments.size() == 1
        && arguments.get(0) instanceof Expression.For loop
        && loop.condition() == null
        && loop.key() == null) {
      schemaOf(loop.collection())
          .map(schema -> schema.get(schema.has("items") ? "items" : "additionalProperties"))
          .map(element -> Map.of(loop.valueName(), (ObjectNode) element))
          .ifPresent(each -> new ValidationKeywords(each, locals).demand(loop.value()));
    }
  }

  private void compare(Expression subject, String symbol, Expression other) {
    JsonNode limit = constant(other).filter(JsonNode::isNumber).orElse(null);
    if (limit == null) {
      return;
    }
    schemaOf(subject)
        .filter(schema -> typeOf(schema).equals("number"))
        .ifPresent(
            schema -> {
              switch (symbol) {
                case ">=" -> schema.set("minimum", limit);
                case ">" -> schema.set("exclusiveMinimum", limit);
                case "<=" -> schema.set("maximum", limit);
                case "<" -> schema.set("exclusiveMaximum", limit);
                default -> {}
              }
            });
    List<Expression> measured = argumentsOf(subject, "length");
    if (measured.size() == 1 && limit.canConvertToExactIntegral() && limit.canConvertToInt()) {
      schemaOf(measured.get(0)).ifPresent(schema -> length(schema, symbol, limit.asLong()));
      if (symbol.equals(">") && limit.asInt() == 0) {
        match(argumentsOf(measured.get(0), "regexall"));
      }
    }
  }

  private static void length(ObjectNode schema, String symbol, long limit) {
    String unit =
        switch (typeOf(schema)) {
          case "string" -> "Length";
          case "array" -> "Items";
          default -> schema.has("additionalProperties") ? "Properties" : "";
        };
    if (!unit.isEmpty() && List.of(">", ">=", "==").contains(symbol)) {
      schema.put("min" + unit, Math.max(0, symbol.equals(">") ? limit + 1 : limit));
    }
    if (!unit.isEmpty() && List.of("<", "<=", "==").contains(symbol)) {
      schema.put("max" + unit, Math.max(0, symbol.equals("<") ? limit - 1 : limit));
    }
  }

  private void match(List<Expression> arguments) {
    if (arguments.size() == 2) {
      constant(arguments.get(0))
          .filter(pattern -> pattern.isTextual() && PORTABLE.matcher(pattern.asText()).matches())
          .ifPresent(
              pattern ->
                  schemaOf(arguments.get(1))
                      .filter(schema -> typeOf(schema).equals("string"))
                      .ifPresent(schema -> schema.set("pattern", pattern)));
    }
  }

  /** For {@code var.a == "x" || var.a == "y"}. */
  private void oneOf(List<Expression> alternatives) {
    ArrayNode values = JsonValues.NODES.arrayNode();
    List<Expression> tested = new ArrayList<>();
    for (Expression alternative : alternatives) {
      if (alternative instanceof Expression.Binary test
          && test.operator() == BinaryOperator.EQUAL) {
        tested.add(test.left());
        constant(test.right()).ifPresent(values::add);
      }
    }
    if (values.size() == alternatives.size()
        && tested.stream().map(subject -> subject.range().text()).distinct().count() == 1) {
      allow(tested.get(0), values);
    }
  }

  private void allow(Expression subject, JsonNode values) {
    if (values.isArray() && !values.isEmpty()) {
      schemaOf(subject)
          .filter(schema -> List.of("string", "number", "boolean").contains(typeOf(schema)))
          .ifPresent(schema -> schema.set("enum", values));
    }
  }

  private static List<Expression> alternatives(Expression expression) {
    return expression instanceof Expression.Binary or && or.operator() == BinaryOperator.OR
        ? or.children().stream().flatMap(side -> alternatives(side).stream()).toList()
        : List.of(expression);
  }

  /** Only of a whole subject: that one attribute is null excuses the others too. */
  private boolean isNullTest(Expression expression, BinaryOperator operator) {
    return expression instanceof Expression.Binary test
        && test.operator() == operator
        && test.right() instanceof Expression.NullLiteral
        && subjects.containsKey(nameOf(test.left()));
  }

  private Optional<ObjectNode> schemaOf(Expression expression) {
    ObjectNode whole = subjects.get(nameOf(expression));
    if (whole == null && expression instanceof Expression.GetAttribute attribute) {
      return schemaOf(attribute.target())
          .map(owner -> (ObjectNode) owner.path("properties").get(attribute.name()));
    }
    return Optional.ofNullable(whole);
  }

  private static String nameOf(Expression expression) {
    if (expression instanceof Expression.GetAttribute attribute) {
      return nameOf(attribute.target()) + "." + attribute.name();
    }
    return expression instanceof Expression.Variable root ? root.name() : "";
  }

  private Optional<JsonNode> constant(Expression expression) {
    String name = nameOf(expression);
    Attribute local = name.startsWith("local.") ? locals.get(name.substring(6)) : null;
    return ExpressionJson.constant(local == null ? expression : local.expression())
        .filter(value -> value.deepMarks().isEmpty())
        .map(JsonValues::known);
  }

  private static List<Expression> argumentsOf(Expression expression, String function) {
    return expression instanceof Expression.Call call && call.name().equals(function)
        ? call.arguments()
        : List.of();
  }

  private static String typeOf(JsonNode schema) {
    return schema.path("type").asText();
  }
}
