package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.Parameter.any;
import static dev.sutler.language.function.Parameter.string;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.function.Parameter.Reach;
import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.syntax.Parser;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rendering templates from files and strings. A template sees its variables and nothing else. */
final class TemplateFunctions {
  private static final Parameter VARIABLES =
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
                  return render(
                      new SourceFile(name, text.startsWith("\ufeff") ? text.substring(1) : text),
                      arguments,
                      functions);
                }),
        define("templatestring", string("template").unmarkedTo(Reach.NOTHING), VARIABLES)
            .returns(
                Type.STRING,
                arguments ->
                    Conversion.convert(
                        render(
                            new SourceFile("template", arguments.string(0)), arguments, functions),
                        Type.STRING)));
  }

  /** What stands for these functions inside a template, where they could recurse without end. */
  static Map<String, Functions.Callee> nested() {
    Functions.Callee refusal =
        arguments -> {
          throw new ValueException("a template cannot render another template");
        };
    return Map.of("templatefile", refusal, "templatestring", refusal);
  }

  private static Value render(SourceFile source, Arguments arguments, Functions functions) {
    Set<Mark> marks = Marks.within(arguments.all());
    Map<String, Value> variables = arguments.read(1, value -> value.deepUnmarked().attributes());
    arguments.require(
        variables.keySet().stream().allMatch(Identifiers::isValid),
        1,
        "each variable's name must be an identifier: letters, digits, _ and -");
    Scope missing =
        reference -> {
          throw DiagnosticsException.error(
              "undeclared-template-variable",
              "Missing template variable",
              "The call gives no variable \""
                  + reference.root()
                  + "\"."
                  + Suggestions.didYouMean(reference.root(), variables.keySet()),
              reference.range());
        };
    try {
      return new Evaluator(Scope.binding(variables, missing), functions)
          .evaluate(Parser.parseTemplate(source))
          .withMarks(marks);
    } catch (DiagnosticsException failure) {
      throw explain(failure.diagnostics().get(0), arguments.get(0).isMarked(), !marks.isEmpty());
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
