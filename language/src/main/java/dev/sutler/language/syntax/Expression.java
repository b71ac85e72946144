package dev.sutler.language.syntax;

import dev.sutler.language.diagnostic.SourceRange;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression as written. The parser bounds a tree's height, so it is safe to walk by recursion.
 */
public sealed interface Expression {
  SourceRange range();

  /** The expressions directly inside this one, in the order written. */
  List<Expression> children();

  /** One with no other inside it. */
  sealed interface Leaf extends Expression {
    @Override
    default List<Expression> children() {
      return List.of();
    }
  }

  /** A for expression or directive. Its first child, the collection, does not see its names. */
  sealed interface Loop extends Expression {
    @Nullable String keyName();

    String valueName();

    Expression collection();

    /** The names that are bound inside it, given those that are bound around it. */
    default Set<String> namesInside(Set<String> outer) {
      return Stream.concat(outer.stream(), Stream.of(keyName(), valueName()))
          .filter(Objects::nonNull)
          .collect(Collectors.toSet());
    }
  }

  /** {@code null}. */
  record NullLiteral(SourceRange range) implements Leaf {}

  /** {@code true} or {@code false}. */
  record BoolLiteral(boolean value, SourceRange range) implements Leaf {}

  /** A number, never negative: a minus sign is a {@link Unary}. */
  record NumberLiteral(BigDecimal value, SourceRange range) implements Leaf {}

  /** Text with its escapes, strip markers and heredoc indentation already resolved. */
  record StringLiteral(String value, SourceRange range) implements Leaf {}

  /** Parts converted to strings and joined. An if directive is a {@link Conditional} among them. */
  record Template(List<Expression> parts, SourceRange range) implements Expression {
    public Template {
      parts = List.copyOf(parts);
    }

    @Override
    public List<Expression> children() {
      return parts;
    }
  }

  /** A template that is one interpolation and nothing else: it yields the value unconverted. */
  record TemplateWrap(Expression inner, SourceRange range) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(inner);
    }
  }

  /** A for directive: the body's text for each element, joined. */
  record TemplateFor(
      @Nullable String keyName,
      String valueName,
      Expression collection,
      Expression body,
      SourceRange range)
      implements Loop {
    @Override
    public List<Expression> children() {
      return List.of(collection, body);
    }
  }

  /** {@code [a, b]}. */
  record TupleConstructor(List<Expression> elements, SourceRange range) implements Expression {
    public TupleConstructor {
      elements = List.copyOf(elements);
    }

    @Override
    public List<Expression> children() {
      return elements;
    }
  }

  /** <code>{ a = b }</code>. */
  record ObjectConstructor(List<ObjectItem> items, SourceRange range) implements Expression {
    public ObjectConstructor {
      items = List.copyOf(items);
    }

    @Override
    public List<Expression> children() {
      return items.stream().flatMap(item -> Stream.of(item.key(), item.value())).toList();
    }
  }

  /** One entry of an object. A bare name as key is already a {@link StringLiteral}. */
  record ObjectItem(Expression key, Expression value) {}

  /** A root name, such as {@code var} in {@code var.region}. */
  record Variable(String name, SourceRange range) implements Leaf {}

  /** {@code target.name}. */
  record GetAttribute(Expression target, String name, SourceRange range) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(target);
    }
  }

  /** {@code target[key]}, or the older {@code target.0}. */
  record Index(Expression target, Expression key, SourceRange range) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(target, key);
    }
  }

  /**
   * {@code source[*].a} or {@code source.*.a}: {@code each} is evaluated for every element, for
   * which the {@link SplatItem} at its root stands.
   */
  record Splat(Expression source, Expression each, SourceRange range) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(source, each);
    }
  }

  /** The current element of the nearest enclosing {@link Splat}. */
  record SplatItem(SourceRange range) implements Leaf {}

  /**
   * A function call. The name includes any namespace, as in {@code provider::aws::arn_parse};
   * {@code expandFinal} is set when {@code ...} follows the last argument.
   */
  record Call(
      String name,
      List<Expression> arguments,
      boolean expandFinal,
      SourceRange nameRange,
      SourceRange range)
      implements Expression {
    public Call {
      arguments = List.copyOf(arguments);
    }

    @Override
    public List<Expression> children() {
      return arguments;
    }
  }

  /** {@code -a} or {@code !a}. */
  record Unary(UnaryOperator operator, Expression operand, SourceRange range)
      implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }
  }

  /** {@code a + b} and its like. */
  record Binary(BinaryOperator operator, Expression left, Expression right, SourceRange range)
      implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(left, right);
    }
  }

  /** {@code condition ? whenTrue : whenFalse}. */
  record Conditional(
      Expression condition, Expression whenTrue, Expression whenFalse, SourceRange range)
      implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(condition, whenTrue, whenFalse);
    }
  }

  /**
   * A for expression: it builds an object if it has a {@code key}, else a tuple. {@code grouped} is
   * set when {@code ...} follows the value.
   */
  record For(
      @Nullable String keyName,
      String valueName,
      Expression collection,
      @Nullable Expression key,
      Expression value,
      @Nullable Expression condition,
      boolean grouped,
      SourceRange range)
      implements Loop {
    @Override
    public List<Expression> children() {
      return Stream.of(collection, key, value, condition).filter(Objects::nonNull).toList();
    }
  }

  /** {@code (inner)}. */
  record Parenthesized(Expression inner, SourceRange range) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(inner);
    }
  }
}
