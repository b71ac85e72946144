import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.function.FunctionTable;
import dev.sutler.language.function.TerraformProviderFunctions;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sutler's side of the comparison: answers the questions in one JSON file in another. */
final class Evaluate {
  record Questions(String variables, List<String> expressions) {}

  public static void main(String[] files) throws IOException {
    ObjectMapper json = new ObjectMapper();
    Questions questions = json.readValue(new File(files[0]), Questions.class);
    FunctionContext context =
        new FunctionContext(
            Path.of("").toAbsolutePath(),
            Path.of(System.getenv("HOME")),
            FunctionContext.Phase.APPLY,
            Instant.now());
    Evaluator bare =
        new Evaluator(
            Scope.EMPTY,
            FunctionTable.of(context).with(TerraformProviderFunctions.named("terraform")));
    Value variables = evaluate(bare.with(Map.of("unknown", Value.unknown())), questions.variables());
    Evaluator evaluator = bare.with(Map.of("var", variables));
    json.writeValue(
        new File(files[1]),
        questions.expressions().stream().map(source -> answer(evaluator, source)).toList());
  }

  /** The first probe's type, then each probe as the console prints it. */
  private static List<String> answer(Evaluator evaluator, String source) {
    try {
      List<Value> probes = evaluate(evaluator, source).elements();
      return Stream.concat(
              Stream.of(probes.get(0).type().toString()), probes.stream().map(Rendering::console))
          .toList();
    } catch (DiagnosticsException refusal) {
      return List.of("error");
    } catch (RuntimeException crash) {
      return List.of("crash: " + crash + " at " + crash.getStackTrace()[0]);
    }
  }

  private static Value evaluate(Evaluator evaluator, String source) {
    return evaluator.evaluate(Parser.parseExpression(new SourceFile("expression", source)));
  }
}
