package dev.sutler.language.syntax;

import dev.sutler.language.syntax.Expression.Visitor;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The expressions directly inside an expression, in the order written. */
public final class Subexpressions {
  private Subexpressions() {}

  public static List<Expression> of(Expression expression) {
    return expression.accept(Children.INSTANCE);
  }

  private enum Children implements Visitor<List<Expression>> {
    INSTANCE;

    @Override
    public List<Expression> visitNull(Expression.NullLiteral expression) {
      return List.of();
    }

    @Override
    public List<Expression> visitBool(Expression.BoolLiteral expression) {
      return List.of();
    }

    @Override
    public List<Expression> visitNumber(Expression.NumberLiteral expression) {
      return List.of();
    }

    @Override
    public List<Expression> visitString(Expression.StringLiteral expression) {
      return List.of();
    }

    @Override
    public List<Expression> visitTemplate(Expression.Template expression) {
      return expression.parts();
    }

    @Override
    public List<Expression> visitTemplateWrap(Expression.TemplateWrap expression) {
      return List.of(expression.inner());
    }

    @Override
    public List<Expression> visitTemplateFor(Expression.TemplateFor expression) {
      return List.of(expression.collection(), expression.body());
    }

    @Override
    public List<Expression> visitTuple(Expression.TupleConstructor expression) {
      return expression.elements();
    }

    @Override
    public List<Expression> visitObject(Expression.ObjectConstructor expression) {
      return expression.items().stream()
          .flatMap(item -> Stream.of(item.key(), item.value()))
          .toList();
    }

    @Override
    public List<Expression> visitVariable(Expression.Variable expression) {
      return List.of();
    }

    @Override
    public List<Expression> visitGetAttribute(Expression.GetAttribute expression) {
      return List.of(expression.target());
    }

    @Override
    public List<Expression> visitIndex(Expression.Index expression) {
      return List.of(expression.target(), expression.key());
    }

    @Override
    public List<Expression> visitSplat(Expression.Splat expression) {
      return List.of(expression.source(), expression.each());
    }

    @Override
    public List<Expression> visitSplatItem(Expression.SplatItem expression) {
      return List.of();
    }

    @Override
    public List<Expression> visitCall(Expression.Call expression) {
      return expression.arguments();
    }

    @Override
    public List<Expression> visitUnary(Expression.Unary expression) {
      return List.of(expression.operand());
    }

    @Override
    public List<Expression> visitBinary(Expression.Binary expression) {
      return List.of(expression.left(), expression.right());
    }

    @Override
    public List<Expression> visitConditional(Expression.Conditional expression) {
      return List.of(expression.condition(), expression.whenTrue(), expression.whenFalse());
    }

    @Override
    public List<Expression> visitFor(Expression.For expression) {
      return Stream.of(
              expression.collection(), expression.key(), expression.value(), expression.condition())
          .filter(Objects::nonNull)
          .toList();
    }

    @Override
    public List<Expression> visitParenthesized(Expression.Parenthesized expression) {
      return List.of(expression.inner());
    }
  }
}
