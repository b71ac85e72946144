package dev.sutler.terraform.render;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.scope.References;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.BlockLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expressions as Terraform's JSON describes them: a constant value, or what they refer to. */
final class ExpressionJson {
  private static final Set<String> THREE_WORD_ROOTS = Set.of("data", "ephemeral", "resource");

  private ExpressionJson() {}

  /** The arguments and nested blocks of a body. Dynamic blocks are left out, as in Terraform. */
  static ObjectNode of(Body body, BlockLayout layout) {
    ObjectNode json = JsonValues.NODES.objectNode();
    body.attributes().forEach(argument -> json.set(argument.name(), of(argument.expression())));
    for (Block block : body.blocks()) {
      if (block.type().equals("dynamic")) {
        continue;
      }
      BlockLayout.Nested nested =
          layout
              .blocks()
              .getOrDefault(
                  block.type(),
                  new BlockLayout.Nested(NestedSchema.Nesting.LIST, BlockLayout.FLAT));
      ObjectNode inner = of(block.body(), nested.layout());
      switch (nested.nesting()) {
        case SINGLE, GROUP -> json.set(block.type(), inner);
        case LIST, SET -> json.withArrayProperty(block.type()).add(inner);
        case MAP -> json.withObjectProperty(block.type()).set(block.labels().get(0), inner);
      }
    }
    return json;
  }

  static ObjectNode of(Expression expression) {
    ObjectNode json = JsonValues.NODES.objectNode();
    List<String> references = references(expression);
    if (references.isEmpty()) {
      constant(expression).ifPresent(value -> json.set("constant_value", JsonValues.known(value)));
    } else {
      references.forEach(json.putArray("references")::add);
    }
    return json;
  }

  /** Its value, if that depends on nothing. */
  static Optional<Value> constant(Expression expression) {
    return new Diagnostics().attempt(() -> Evaluator.constants().evaluate(expression));
  }

  /** Each reference in full, and then ever shorter, down to the object that it starts from. */
  static List<String> references(Expression expression) {
    Set<Integer> starts =
        new Diagnostics()
            .attempt(() -> References.in(expression)).orElse(List.of()).stream()
                .map(reference -> reference.range().start())
                .collect(Collectors.toSet());
    List<String> found = new ArrayList<>();
    search(expression, starts, found);
    return found;
  }

  /** {@code starts} tells references from the names that a for expression binds. */
  private static void search(Expression expression, Set<Integer> starts, List<String> found) {
    List<String> steps = steps(expression);
    if (steps.isEmpty()) {
      expression.children().forEach(part -> search(part, starts, found));
    } else if (starts.contains(expression.range().start())) {
      String root = steps.get(0);
      int shortest = THREE_WORD_ROOTS.contains(root) ? 3 : 2;
      if (root.equals("self")) {
        shortest = 1;
      } else if (root.equals("module") && steps.size() > 2 && steps.get(2).startsWith("[")) {
        shortest = 3;
      }
      for (int length = steps.size(); length >= shortest; length--) {
        found.add(String.join("", steps.subList(0, length)));
      }
    }
  }

  /** The text of each step, if the expression is only names and written-out keys. */
  private static List<String> steps(Expression expression) {
    if (expression instanceof Expression.Variable root) {
      return List.of(root.name());
    }
    if (expression instanceof Expression.GetAttribute attribute) {
      return then(attribute.target(), "." + attribute.name());
    }
    if (expression instanceof Expression.Index index) {
      if (index.key() instanceof Expression.NumberLiteral number) {
        return then(index.target(), "[" + number.value() + "]");
      }
      if (index.key() instanceof Expression.StringLiteral key) {
        return then(index.target(), "[" + Text.quote(key.value()) + "]");
      }
    }
    return List.of();
  }

  private static List<String> then(Expression target, String step) {
    List<String> earlier = steps(target);
    return earlier.isEmpty() ? earlier : Stream.concat(earlier.stream(), Stream.of(step)).toList();
  }
}
