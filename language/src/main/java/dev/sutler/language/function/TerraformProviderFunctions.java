package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.any;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.function.format.SourceWriter;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The functions of the provider {@code terraform.io/builtin/terraform}. */
public final class TerraformProviderFunctions {
  private TerraformProviderFunctions() {}

  /** For {@link FunctionTable#with}, under the name that a module gives the provider. */
  public static Map<String, Functions.Callee> named(String localName) {
    String prefix = "provider::" + localName + "::";
    return FunctionTable.byName(
        List.of(
            define(prefix + "encode_expr", any("value"))
                .returnsString(arguments -> SourceWriter.expression(arguments.get(0)))
                .whilePending(arguments -> EncodingFunctions.pendingJson(arguments.get(0))),
            define(prefix + "encode_tfvars", any("variables"))
                .returnsString(TerraformProviderFunctions::encodeVariables),
            define(prefix + "decode_tfvars", string("text"))
                .returns(Type.DYNAMIC, arguments -> decodeVariables(arguments.string(0)))));
  }

  private static String encodeVariables(FunctionArguments arguments) {
    Map<String, Value> variables = arguments.attributes(0);
    arguments.require(
        variables.keySet().stream().allMatch(Identifiers::isValid),
        0,
        "each variable's name must be an identifier: letters, digits, _ and -");
    return SourceWriter.attributes(variables);
  }

  /** The details of a mistake could quote the text, which may be secret. */
  private static Value decodeVariables(String text) {
    try {
      Body body = Parser.parseFile(new SourceFile("text", text));
      if (!body.blocks().isEmpty()) {
        throw new ArgumentException(0, "a variables file holds only NAME = VALUE, and no blocks");
      }
      return Value.object(
          body.attributes().stream()
              .collect(
                  Collectors.toMap(
                      Attribute::name,
                      attribute -> Evaluator.constants().evaluate(attribute.expression()),
                      (first, second) -> second)));
    } catch (DiagnosticsException failure) {
      Diagnostic mistake = failure.diagnostics().get(0);
      throw new ValueException(
          "the variables cannot be read at " + mistake.range() + " (" + mistake.code() + ")");
    }
  }
}
