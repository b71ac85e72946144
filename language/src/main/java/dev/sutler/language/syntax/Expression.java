package dev.sutler.language.syntax;

import dev.sutler.language.diagnostic.SourceRange;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression as written. The parser bounds a tree's height, so it is safe to walk by recursion.
 */
public sealed interface Expression {
  SourceRange range();

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of expression. */
  interface Visitor<R> {
    R visitNull(NullLiteral expression);

    R visitBool(BoolLiteral expression);

    R visitNumber(NumberLiteral expression);

    R visitString(StringLiteral expression);

    R visitTemplate(Template expression);

    R visitTemplateWrap(TemplateWrap expression);

    R visitTemplateFor(TemplateFor expression);

    R visitTuple(TupleConstructor expression);

    R visitObject(ObjectConstructor expression);

    R visitVariable(Variable expression);

    R visitGetAttribute(GetAttribute expression);

    R visitIndex(Index expression);

    R visitSplat(Splat expression);

    R visitSplatItem(SplatItem expression);

    R visitCall(Call expression);

    R visitUnary(Unary expression);

    R visitBinary(Binary expression);

    R visitConditional(Conditional expression);

    R visitFor(For expression);

    R visitParenthesized(Parenthesized expression);
  }

  /** {@code null}. */
  record NullLiteral(SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNull(this);
    }
  }

  /** {@code true} or {@code false}. */
  record BoolLiteral(boolean value, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBool(this);
    }
  }

  /** A number, never negative: a minus sign is a {@link Unary}. */
  record NumberLiteral(BigDecimal value, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNumber(this);
    }
  }

  /** Text with its escapes, strip markers and heredoc indentation already resolved. */
  record StringLiteral(String value, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitString(this);
    }
  }

  /** Parts converted to strings and joined. An if directive is a {@link Conditional} among them. */
  record Template(List<Expression> parts, SourceRange range) implements Expression {
    public Template {
      parts = List.copyOf(parts);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTemplate(this);
    }
  }

  /** A template that is one interpolation and nothing else: it yields the value unconverted. */
  record TemplateWrap(Expression inner, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTemplateWrap(this);
    }
  }

  /** A for directive: the body's text for each element, joined. */
  record TemplateFor(
      @Nullable String keyName,
      String valueName,
      Expression collection,
      Expression body,
      SourceRange range)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTemplateFor(this);
    }
  }

  /** {@code [a, b]}. */
  record TupleConstructor(List<Expression> elements, SourceRange range) implements Expression {
    public TupleConstructor {
      elements = List.copyOf(elements);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTuple(this);
    }
  }

  /** <code>{ a = b }</code>. */
  record ObjectConstructor(List<ObjectItem> items, SourceRange range) implements Expression {
    public ObjectConstructor {
      items = List.copyOf(items);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitObject(this);
    }
  }

  /** One entry of an object. A bare name as key is already a {@link StringLiteral}. */
  record ObjectItem(Expression key, Expression value) {}

  /** A root name, such as {@code var} in {@code var.region}. */
  record Variable(String name, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitVariable(this);
    }
  }

  /** {@code target.name}. */
  record GetAttribute(Expression target, String name, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGetAttribute(this);
    }
  }

  /** {@code target[key]}, or the older {@code target.0}. */
  record Index(Expression target, Expression key, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIndex(this);
    }
  }

  /**
   * {@code source[*].a} or {@code source.*.a}: {@code each} is evaluated for every element, for
   * which the {@link SplatItem} at its root stands.
   */
  record Splat(Expression source, Expression each, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSplat(this);
    }
  }

  /** The current element of the nearest enclosing {@link Splat}. */
  record SplatItem(SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSplatItem(this);
    }
  }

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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCall(this);
    }
  }

  /** {@code -a} or {@code !a}. */
  record Unary(UnaryOperator operator, Expression operand, SourceRange range)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUnary(this);
    }
  }

  /** {@code a + b} and its like. */
  record Binary(BinaryOperator operator, Expression left, Expression right, SourceRange range)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBinary(this);
    }
  }

  /** {@code condition ? whenTrue : whenFalse}. */
  record Conditional(
      Expression condition, Expression whenTrue, Expression whenFalse, SourceRange range)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitConditional(this);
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
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFor(this);
    }
  }

  /** {@code (inner)}. */
  record Parenthesized(Expression inner, SourceRange range) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitParenthesized(this);
    }
  }
}
