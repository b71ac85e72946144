package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One walk over an expression, with the names that its loops and splats have bound so far. */
final class Evaluation implements Expression.Visitor<Value> {
  private final Problems problems;
  private final Access access;
  private final Operators operators;
  private final Conditionals conditionals;
  private final Templates templates;
  private final Loops loops;
  private final Calls calls;
  private final Deque<Value> splatItems = new ArrayDeque<>();
  private Scope scope;

  Evaluation(Scope scope, Functions functions, Problems problems) {
    this.scope = scope;
    this.problems = problems;
    access = new Access(problems);
    operators = new Operators(this, problems);
    conditionals = new Conditionals(this, problems);
    templates = new Templates(problems);
    loops = new Loops(this, problems);
    calls = new Calls(this, problems, functions);
  }

  Value evaluate(Expression expression) {
    try {
      return expression.accept(this);
    } catch (Limits.Exceeded failure) {
      throw DiagnosticsException.error(
          Evaluator.TOO_LARGE,
          "Value too large",
          Problems.sentence(failure) + " Build it in smaller pieces.",
          expression.range());
    } catch (ValueException failure) {
      return problems.report(
          "operation-failed", "Operation failed", Problems.sentence(failure), expression);
    }
  }

  Problems.Attempt attempt(Expression expression) {
    return problems.attempt(() -> evaluate(expression));
  }

  /** Runs work with more names in scope. */
  void binding(Map<String, Value> names, Runnable work) {
    Scope outer = scope;
    scope = Scope.binding(names, outer);
    try {
      work.run();
    } finally {
      scope = outer;
    }
  }

  /** Evaluates what follows a splat for one element. */
  Value forItem(Expression each, Value item) {
    splatItems.push(item);
    try {
      return evaluate(each);
    } finally {
      splatItems.pop();
    }
  }

  @Override
  public Value visitNull(Expression.NullLiteral expression) {
    return Value.ofNull();
  }

  @Override
  public Value visitBool(Expression.BoolLiteral expression) {
    return Value.of(expression.value());
  }

  @Override
  public Value visitNumber(Expression.NumberLiteral expression) {
    return Value.of(expression.value());
  }

  @Override
  public Value visitString(Expression.StringLiteral expression) {
    return Value.of(expression.value());
  }

  @Override
  public Value visitTemplate(Expression.Template expression) {
    Templates.Joiner text = templates.joiner();
    expression.parts().forEach(part -> text.append(evaluate(part), part));
    return text.result();
  }

  @Override
  public Value visitTemplateWrap(Expression.TemplateWrap expression) {
    return evaluate(expression.inner());
  }

  @Override
  public Value visitTemplateFor(Expression.TemplateFor expression) {
    return loops.repeat(expression, templates.joiner());
  }

  @Override
  public Value visitTuple(Expression.TupleConstructor expression) {
    return Value.tuple(expression.elements().stream().map(this::evaluate).toList());
  }

  @Override
  public Value visitObject(Expression.ObjectConstructor expression) {
    Map<String, Value> attributes = new HashMap<>();
    List<Value> keys = new ArrayList<>();
    for (Expression.ObjectItem item : expression.items()) {
      Value key = problems.require(evaluate(item.key()), Type.STRING, "key", item.key());
      Value value = evaluate(item.value());
      keys.add(key);
      if (key.isKnown()) {
        attributes.put(key.asString(), value);
      }
    }
    return (keys.stream().allMatch(Value::isKnown) ? Value.object(attributes) : Value.unknown())
        .withMarks(Marks.within(keys));
  }

  @Override
  public Value visitVariable(Expression.Variable expression) {
    return scope
        .resolve(new Scope.Reference(expression.name(), List.of(), expression.range()))
        .value();
  }

  @Override
  public Value visitGetAttribute(Expression.GetAttribute expression) {
    List<Expression.GetAttribute> steps = new ArrayList<>();
    Expression start = expression;
    while (start instanceof Expression.GetAttribute step) {
      steps.add(step);
      start = step.target();
    }
    Collections.reverse(steps);
    Scope.Resolved resolved =
        start instanceof Expression.Variable root
            ? scope.resolve(
                new Scope.Reference(
                    root.name(),
                    steps.stream().map(Expression.GetAttribute::name).toList(),
                    expression.range()))
            : new Scope.Resolved(evaluate(start), 0);
    Value value = resolved.value();
    for (Expression.GetAttribute step : steps.subList(resolved.attributesUsed(), steps.size())) {
      value = access.attribute(value, step);
    }
    return value;
  }

  @Override
  public Value visitIndex(Expression.Index expression) {
    return access.index(evaluate(expression.target()), evaluate(expression.key()), expression);
  }

  @Override
  public Value visitSplat(Expression.Splat expression) {
    return loops.splat(expression);
  }

  @Override
  public Value visitSplatItem(Expression.SplatItem expression) {
    return splatItems.element();
  }

  @Override
  public Value visitCall(Expression.Call expression) {
    return calls.call(expression);
  }

  @Override
  public Value visitUnary(Expression.Unary expression) {
    return operators.unary(expression);
  }

  @Override
  public Value visitBinary(Expression.Binary expression) {
    return operators.binary(expression);
  }

  @Override
  public Value visitConditional(Expression.Conditional expression) {
    return conditionals.choose(expression);
  }

  @Override
  public Value visitFor(Expression.For expression) {
    return loops.build(expression);
  }

  @Override
  public Value visitParenthesized(Expression.Parenthesized expression) {
    return evaluate(expression.inner());
  }
}
