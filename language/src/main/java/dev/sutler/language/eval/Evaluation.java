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
final class Evaluation {
  private final EvaluationErrors problems;
  private final AttributeAccess access;
  private final Operators operators;
  private final Conditionals conditionals;

  private final Loops loops;
  private final FunctionCalls calls;
  private final Deque<Value> splatItems = new ArrayDeque<>();
  private Scope scope;

  Evaluation(Scope scope, Functions functions, EvaluationErrors problems) {
    this.scope = scope;
    this.problems = problems;
    access = new AttributeAccess(problems);
    operators = new Operators(this, problems);
    conditionals = new Conditionals(this, problems);

    loops = new Loops(this, problems);
    calls = new FunctionCalls(this, problems, functions);
  }

  Value evaluate(Expression expression) {
    try {
      return dispatch(expression);
    } catch (Limits.Exceeded failure) {
      throw DiagnosticsException.error(
          Evaluator.TOO_LARGE,
          "Value too large",
          EvaluationErrors.sentence(failure) + " Build it in smaller pieces.",
          expression.range());
    } catch (ValueException failure) {
      return problems.report(
          "operation-failed", "Operation failed", EvaluationErrors.sentence(failure), expression);
    }
  }

  EvaluationErrors.Attempt attempt(Expression expression) {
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

  private Value dispatch(Expression expression) {
    if (expression instanceof Expression.StringLiteral string) {
      return Value.of(string.value());
    } else if (expression instanceof Expression.NumberLiteral number) {
      return Value.of(number.value());
    } else if (expression instanceof Expression.BoolLiteral bool) {
      return Value.of(bool.value());
    } else if (expression instanceof Expression.NullLiteral) {
      return Value.ofNull();
    } else if (expression instanceof Expression.Variable
        || expression instanceof Expression.GetAttribute) {
      return reference(expression);
    } else if (expression instanceof Expression.Template template) {
      return template(template);
    } else if (expression instanceof Expression.TemplateFor loop) {
      return loops.repeat(loop);
    } else if (expression instanceof Expression.TupleConstructor tuple) {
      return Value.tuple(tuple.elements().stream().map(this::evaluate).toList());
    } else if (expression instanceof Expression.ObjectConstructor object) {
      return object(object);
    } else if (expression instanceof Expression.Index index) {
      return access.index(evaluate(index.target()), evaluate(index.key()), index);
    } else if (expression instanceof Expression.Splat splat) {
      return loops.splat(splat);
    } else if (expression instanceof Expression.SplatItem) {
      return splatItems.element();
    } else if (expression instanceof Expression.Call call) {
      return calls.call(call);
    } else if (expression instanceof Expression.Unary unary) {
      return operators.unary(unary);
    } else if (expression instanceof Expression.Binary binary) {
      return operators.binary(binary);
    } else if (expression instanceof Expression.Conditional conditional) {
      return conditionals.choose(conditional);
    } else if (expression instanceof Expression.For loop) {
      return loops.build(loop);
    } else if (expression instanceof Expression.TemplateWrap wrap) {
      return evaluate(wrap.inner());
    }
    return evaluate(((Expression.Parenthesized) expression).inner());
  }

  private Value template(Expression.Template expression) {
    TemplateText text = new TemplateText(problems);
    expression.parts().forEach(part -> text.append(evaluate(part), part));
    return text.result();
  }

  private Value object(Expression.ObjectConstructor expression) {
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

  /** A root name or any other value, and the attribute steps that follow it. */
  private Value reference(Expression expression) {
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
}
