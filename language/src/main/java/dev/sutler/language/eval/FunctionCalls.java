package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Function calls, with {@code try}, {@code can} and {@code convert}, which take expressions instead
 * of values.
 */
record FunctionCalls(Evaluation evaluation, EvaluationErrors problems, Functions functions) {
  private static final String CORE_NAMESPACE = "core::";

  Value call(Expression.Call call) {
    try {
      return dispatch(call);
    } catch (Functions.Unsupported refusal) {
      throw DiagnosticsException.error(
          Evaluator.UNSUPPORTED_FUNCTION,
          "Function not supported",
          String.valueOf(refusal.getMessage()),
          call.nameRange());
    }
  }

  static String localName(Expression.Call call) {
    return call.name().startsWith(CORE_NAMESPACE)
        ? call.name().substring(CORE_NAMESPACE.length())
        : call.name();
  }

  private Value dispatch(Expression.Call call) {
    String name = localName(call);
    if (functions.names().isEmpty()) {
      return problems.report(
          "call-not-allowed",
          "Function call not allowed",
          "Only a constant value fits here, so " + name + " cannot be called.",
          call);
    }
    if (name.equals("try") || name.equals("can")) {
      return call.expandFinal()
          ? failed(call, "Its arguments cannot be expanded with \"...\".")
          : name.equals("try") ? firstSuccess(call) : succeeds(call);
    }
    if (name.equals("convert")) {
      return convert(call);
    }
    if (name.equals("templatestring")
        && !call.arguments().isEmpty()
        && !isReference(call.arguments().get(0))) {
      return failed(
          call,
          "Its template must be a reference to a string, such as local.template: text written in place is rendered before the call.");
    }
    Optional<Functions.Callee> callee = functions.find(name);
    if (callee.isEmpty()) {
      problems.add(
          Diagnostic.error(
              "unknown-function",
              "Call to unknown function",
              "There is no function named \""
                  + call.name()
                  + "\"."
                  + Suggestions.didYouMean(name, functions.names()),
              call.nameRange()));
      return Value.unknown();
    }
    List<EvaluationErrors.Attempt> attempts =
        call.arguments().stream().map(evaluation::attempt).toList();
    List<Value> arguments = new ArrayList<>(attempts.stream().map(problems::accept).toList());
    if (attempts.stream().anyMatch(EvaluationErrors.Attempt::failed)) {
      return Value.unknown();
    }
    return !call.expandFinal() || expand(arguments, call)
        ? invoke(callee.get(), arguments, call)
        : Value.unknown().withMarks(Marks.within(arguments));
  }

  /** Replaces the last argument with its elements; false if they cannot be had. */
  private boolean expand(List<Value> arguments, Expression.Call call) {
    Value last = arguments.get(arguments.size() - 1);
    if (last.isNull() || !(Types.isSequence(last.type()) || Types.isDynamic(last.type()))) {
      problems.report(
          "invalid-expansion",
          "Argument cannot be expanded",
          "Only a list, set or tuple can stand before \"...\", but this is "
              + AttributeAccess.describe(last)
              + ".",
          argument(call, arguments.size() - 1));
      return false;
    }
    if (last.isKnown()) {
      arguments.remove(arguments.size() - 1);
      last.elements().forEach(element -> arguments.add(element.withMarks(last.marks())));
    }
    return last.isKnown();
  }

  private Value invoke(Functions.Callee callee, List<Value> arguments, Expression.Call call) {
    try {
      return problems.isConcealing() ? callDiscreetly(callee, arguments) : callee.call(arguments);
    } catch (ArgumentException failure) {
      Value given = arguments.get(failure.position());
      boolean shown =
          given.isPresent() && given.type() instanceof Type.Primitive && problems.mayShow(given);
      return problems.report(
          "invalid-argument",
          "Invalid argument to " + call.name(),
          EvaluationErrors.sentence(failure)
              + (shown ? " The argument is " + problems.show(given) + "." : ""),
          argument(call, failure.position()));
    } catch (Limits.Exceeded failure) {
      throw failure;
    } catch (ValueException failure) {
      return failed(call, EvaluationErrors.sentence(failure));
    }
  }

  /**
   * The elements of a marked collection bear no mark, so a function might quote them when it fails.
   * Repeating the call with marked arguments gets the same failure in words that may be shown.
   */
  private static Value callDiscreetly(Functions.Callee callee, List<Value> arguments) {
    try {
      return callee.call(arguments);
    } catch (ValueException outspoken) {
      return callee.call(
          arguments.stream().map(argument -> argument.withMark(Mark.SENSITIVE)).toList());
    }
  }

  private Value convert(Expression.Call call) {
    if (call.arguments().size() != 2 || call.expandFinal()) {
      return failed(call, "It is called as convert(value, type).");
    }
    Value value = evaluation.evaluate(call.arguments().get(0));
    TypeConstraint type;
    try {
      type = TypeExpressions.read(call.arguments().get(1));
    } catch (DiagnosticsException malformed) {
      malformed.diagnostics().forEach(problems::add);
      return Value.unknown();
    }
    if (!value.isKnown()) {
      return Value.unknown(Types.withoutOptional(type.type())).withMarks(value.marks());
    }
    return invoke(
        arguments -> type.convert(arguments.get(0)),
        List.of(value.deepUnmarked().withMarks(value.deepMarks())),
        call);
  }

  private Value firstSuccess(Expression.Call call) {
    StringBuilder detail =
        new StringBuilder("It needs an argument that can be evaluated, and none could.");
    for (Expression argument : call.arguments()) {
      EvaluationErrors.Attempt attempt = evaluation.attempt(argument);
      if (!attempt.failed()) {
        // What is unknown now may still fail later, and then another argument is the result.
        return attempt.value().isWhollyKnown()
            ? attempt.value()
            : Value.unknown().withMarks(attempt.value().deepMarks());
      }
      detail.append("\n- ").append(attempt.mistakes().get(0));
    }
    return failed(call, detail.toString());
  }

  private Value succeeds(Expression.Call call) {
    if (call.arguments().size() != 1) {
      return failed(call, "It takes exactly one argument.");
    }
    EvaluationErrors.Attempt attempt = evaluation.attempt(call.arguments().get(0));
    return attempt.failed() || attempt.value().isWhollyKnown()
        ? Value.of(!attempt.failed())
        : Value.unknown(Type.BOOL);
  }

  private Value failed(Expression.Call call, String detail) {
    return problems.report("call-failed", "Call to " + call.name() + " failed", detail, call);
  }

  private static boolean isReference(Expression expression) {
    if (expression instanceof Expression.GetAttribute step) {
      return isReference(step.target());
    }
    return expression instanceof Expression.Index step
        ? isReference(step.target())
        : expression instanceof Expression.Variable;
  }

  /** Arguments past the last one written came out of its expansion. */
  private static Expression argument(Expression.Call call, int position) {
    return call.arguments().get(Math.min(position, call.arguments().size() - 1));
  }
}
