package dev.sutler.language.function;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A built-in function. Arity, conversion, nulls, unknowns and marks are handled here, as each
 * {@link FunctionParameter} asks, so that a body deals only with what is particular to it.
 *
 * @param pending the result while an argument is still unknown
 */
record Builtin(String name, List<FunctionParameter> parameters, Body pending, Body body)
    implements Functions.Callee {
  @FunctionalInterface
  interface Body {
    Value apply(FunctionArguments arguments);
  }

  /** A function's name and parameters, waiting for its body. */
  record Signature(String name, List<FunctionParameter> parameters) {
    /** For a result whose type is fixed; it is never null, unless that type is dynamic. */
    Builtin returns(Type type, Body body) {
      return returnsTypeOf(arguments -> type, body);
    }

    /** For a result that is never null, and whose type follows from the arguments' types. */
    Builtin returnsTypeOf(Function<FunctionArguments, Type> type, Body body) {
      return new Builtin(
          name,
          parameters,
          arguments -> Value.unknown(type.apply(arguments), Refinements.NOT_NULL),
          body);
    }

    /** For a result whose type Terraform only tells once every argument's is known. */
    Builtin returnsOnceTyped(Type type, Body body) {
      return returnsTypeOf(arguments -> arguments.anyUntyped() ? Type.DYNAMIC : type, body);
    }

    /** For a result that is one of the parts of the first argument, and so may be null. */
    Builtin returnsPart(Body body) {
      return new Builtin(
          name,
          parameters,
          arguments -> Value.unknown(Types.element(arguments.get(0).type())),
          body);
    }

    Builtin returnsString(Function<FunctionArguments, String> body) {
      return returns(Type.STRING, arguments -> Value.of(body.apply(arguments)));
    }

    Builtin returnsNumber(Function<FunctionArguments, Real> body) {
      return returns(Type.NUMBER, arguments -> Value.of(body.apply(arguments)));
    }

    Builtin returnsStrings(Function<FunctionArguments, List<String>> body) {
      return returns(Type.list(Type.STRING), arguments -> Value.strings(body.apply(arguments)));
    }
  }

  static Signature define(String name, FunctionParameter... parameters) {
    return new Signature(name, List.of(parameters));
  }

  /** A function from one string to another. */
  static Builtin onString(String name, UnaryOperator<String> body) {
    return define(name, FunctionParameter.string("string"))
        .returnsString(arguments -> arguments.read(0, text -> body.apply(text.asString())));
  }

  /** With another result for as long as an argument is unknown. */
  Builtin whilePending(Body result) {
    return new Builtin(name, parameters, result, body);
  }

  /** For the few functions of which Terraform does not tell beforehand that they give no null. */
  Builtin pendingMayBeNull() {
    return whilePending(arguments -> Value.unknown(pending.apply(arguments).type()));
  }

  @Override
  public Value call(List<Value> given) {
    checkArity(given.size());
    FunctionArguments unconverted = new FunctionArguments(given);
    List<Value> prepared = new ArrayList<>();
    Set<Mark> marks = Set.of();
    Set<Mark> pendingMarks = Set.of();
    boolean waiting = false;
    for (int i = 0; i < given.size(); i++) {
      FunctionParameter parameter = parameters.get(Math.min(i, parameters.size() - 1));
      if (given.get(i).isNull() && !parameter.nullable()) {
        if (waiting && new FunctionArguments(prepared).anyUntyped()) {
          // Terraform looks no further than an argument of unknown type.
          return Value.unknown().withMarks(marks);
        }
        throw new ArgumentException(i, "the argument \"" + parameter.name() + "\" cannot be null");
      }
      Value argument = unconverted.read(i, value -> Conversion.convert(value, parameter.type()));
      marks = Marks.union(marks, parameter.marksToMove(argument));
      pendingMarks = Marks.union(pendingMarks, parameter.marksWhilePending(argument));
      waiting |= parameter.mustWaitFor(argument);
      prepared.add(parameter.strip(argument));
    }
    FunctionArguments arguments = new FunctionArguments(prepared);
    return waiting ? pending.apply(arguments).withMarks(pendingMarks) : run(arguments, marks);
  }

  private Value run(FunctionArguments arguments, Set<Mark> marks) {
    try {
      return body.apply(arguments).withMarks(marks);
    } catch (ValueException failure) {
      // The body saw bare values, so a path in its failure could name the keys of a marked one.
      throw marks.isEmpty() || failure.path().steps().isEmpty()
          ? failure
          : new ValueException(failure.problem());
    }
  }

  private void checkArity(int count) {
    boolean tooFew = count < parameters.stream().filter(FunctionParameter::isRequired).count();
    if (tooFew
        || (count > parameters.size()
            && parameters.stream().noneMatch(FunctionParameter::isRepeated))) {
      String usage =
          parameters.stream()
              .map(FunctionParameter::toString)
              .collect(Collectors.joining(", ", name + "(", ")"));
      throw new ValueException(
          "there are too " + (tooFew ? "few" : "many") + " arguments: it is called as " + usage);
    }
  }
}
