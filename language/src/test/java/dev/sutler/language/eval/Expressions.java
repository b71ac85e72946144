package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.function.FunctionTable;
import dev.sutler.language.function.TerraformProviderFunctions;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** Evaluates source text as in a plan, where {@code terraform_data.seed} is yet to be created. */
public final class Expressions {
  public static final Instant PLANNED = Instant.parse("2030-01-02T03:04:05.678Z");

  private static final Value RESOURCES =
      Value.object(
          Map.of(
              "seed",
              Value.object(Map.of("id", Value.unknown(Type.STRING), "output", Value.unknown()))));

  private Expressions() {}

  public static Evaluator evaluator(Path folder, FunctionContext.Phase phase) {
    FunctionContext context = new FunctionContext(folder, folder.resolve("home"), phase, PLANNED);
    return new Evaluator(
            Scope.EMPTY,
            FunctionTable.of(context).with(TerraformProviderFunctions.named("terraform")))
        .with(Map.of("terraform_data", RESOURCES));
  }

  public static Expression parse(String source) {
    return Parser.parseExpression(new SourceFile("test.tf", source));
  }

  public static Value evaluate(String source) {
    return evaluator(Path.of("").toAbsolutePath(), FunctionContext.Phase.PLAN)
        .evaluate(parse(source));
  }
}
