package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.any;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.eval.TypeExpressions;
import dev.sutler.language.function.FunctionParameter.Reach;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rendering templates from files and strings. A template sees its variables and nothing else. */
final class TemplateFunctions {
  private static final FunctionParameter VARIABLES =
      any("variables").knownTo(Reach.OUTERMOST).unmarkedTo(Reach.NOTHING);

  private TemplateFunctions() {}

  /** The functions are those that templates may call. */
  static List<Builtin> all(FunctionContext context, Functions functions) {
    FileAccess files = new FileAccess(context);
    return List.of(
        define("templatefile", string("path").unmarkedTo(Reach.NOTHING), VARIABLES)
            .returns(
                Type.DYNAMIC,
                arguments -> {
                  String text = arguments.read(0, path -> files.text(path.asString()));
                  String name = arguments.get(0).isMarked() ? "template" : arguments.string(0);
                  return render(new SourceFile(name, text), arguments, functions);
                })
            .whilePending(
                arguments -> {
                  if (arguments.get(0).isPresent()) {
                    arguments.read(0, path -> files.announce(path.asString()));
                  }
                  return Value.unknown(Type.DYNAMIC, Refinements.NOT_NULL);
                }),
        define("templatestring", string("template").unmarkedTo(Reach.NOTHING), VARIABLES)
            .returns(
                Type.STRING,
                arguments -> {
                  Value text =
                      render(new SourceFile("template", arguments.string(0)), arguments, functions);
                  arguments.require(!text.isNull(), 0, "the template gives null, not a string");
                  Value string = Conversion.convert(text, Type.STRING);
                  return string.isKnown() || string.refinements().notNull()
                      ? string
                      : Value.unknown(Type.STRING, Refinements.NOT_NULL).withMarks(string.marks());
                }));
  }

  /** What stands for these functions inside a template, where they could recurse without end. */
  static Map<String, Functions.Callee> nested() {
    Functions.Callee refusal =
        arguments -> {
          throw new ValueException("a template cannot render another template");
        };
    return Map.of("templatefile", refusal, "templatestring", refusal);
  }

  private static Value render(SourceFile source, FunctionArguments arguments, Functions functions) {
    Set<Mark> marks = Marks.within(arguments.all());
    Map<String, Value> variables = arguments.read(1, value -> value.deepUnmarked().attributes());
    arguments.require(
        variables.keySet().stream().allMatch(Identifiers::isValid),
        1,
        "each variable's name must be an identifier: letters, digits, _ and -");
    try {
      Expression template = Parser.parseTemplate(source);
      requireVariables(template, variables.keySet());
      return new Evaluator(Scope.EMPTY, functions)
          .with(variables)
          .evaluate(template)
          .withMarks(marks);
    } catch (DiagnosticsException failure) {
      throw explain(failure.diagnostics().get(0), arguments.get(0).isMarked(), !marks.isEmpty());
    }
  }

  /** Also those in a branch that is not taken, or in a loop over nothing. */
  private static void requireVariables(Expression expression, Set<String> given) {
    if (expression instanceof Expression.Variable variable && !given.contains(variable.name())) {
      throw DiagnosticsException.error(
          "undeclared-template-variable",
          "Missing template variable",
          "The call gives no variable \""
              + variable.name()
              + "\"."
              + Suggestions.didYouMean(variable.name(), given),
          variable.range());
    }
    Set<String> inside =
        expression instanceof Expression.Loop loop ? loop.namesInside(given) : given;
    List<Expression> children = TypeExpressions.valuesIn(expression);
    for (int i = 0; i < children.size(); i++) {
      requireVariables(children.get(i), i == 0 ? given : inside);
    }
  }

  /** The template saw bare values, so its details are withheld if any of them was marked. */
  private static RuntimeException explain(
      Diagnostic mistake, boolean secretTemplate, boolean secretValues) {
    String place = "the template fails at " + mistake.range();
    String message =
        secretTemplate
            ? place
            : place
                + ": "
                + mistake.summary()
                + ". "
                + (secretValues
                    ? "Details are withheld, as they could show a sensitive value."
                    : mistake.detail());
    return switch (mistake.code()) {
      case Evaluator.UNSUPPORTED_FUNCTION ->
          new Functions.Unsupported(
              secretTemplate
                  ? "The template calls a function that is not supported."
                  : mistake.range() + ": " + mistake.detail());
      case Evaluator.TOO_LARGE -> new Limits.Exceeded(message);
      default -> new ValueException(message);
    };
  }
}
