package dev.sutler.terraform.scope;

import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.terraform.state.State;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Evaluates typed expressions in the root module, over a stored state. It changes nothing. */
public final class Console {
  private static final String INDENT = "    ";

  private final Evaluator evaluator;

  /** Throws {@link DiagnosticsException} if the configuration is not sound. */
  public Console(RunInputs inputs, State state) {
    RunScope run = new RunScope(ValidatedConfiguration.of(inputs), FunctionContext.Phase.APPLY);
    state.instances().forEach(run::put);
    this.evaluator = run.evaluator().in(ModuleInstance.ROOT);
  }

  /**
   * The expression's value as text, with sensitive parts hidden; for {@code type(x)}, its type.
   *
   * @throws DiagnosticsException if it is mistaken
   */
  public String answer(SourceFile typed) {
    Expression expression = Parser.parseExpression(typed);
    if (expression instanceof Expression.Call call && call.name().equals("type")) {
      if (call.arguments().size() != 1 || call.expandFinal()) {
        throw DiagnosticsException.error(
            "argument-count", "Wrong number of arguments", "Write type(VALUE).", call.range());
      }
      return describe(evaluator.evaluate(call.arguments().get(0)).type(), "");
    }
    return Rendering.console(evaluator.evaluate(expression));
  }

  private static String describe(Type type, String indent) {
    String inner = indent + INDENT;
    List<Type> members = Types.members(type);
    if (type instanceof Type.ObjectOf object) {
      Stream<String> attributes =
          object.attributes().entrySet().stream()
              .sorted(Map.Entry.comparingByKey(Text.ORDER))
              .map(entry -> entry.getKey() + ": " + describe(entry.getValue(), inner));
      return "object({" + lines(attributes, indent) + "})";
    }
    if (type instanceof Type.CollectionOf) {
      String kind = Types.isMapping(type) ? "map" : Types.isIndexed(type) ? "list" : "set";
      return kind + "(" + describe(members.get(0), indent) + ")";
    }
    if (Types.isSequence(type)) {
      return "tuple([" + lines(members.stream().map(each -> describe(each, inner)), indent) + "])";
    }
    return Types.isDynamic(type) ? "dynamic" : type.toString();
  }

  private static String lines(Stream<String> items, String indent) {
    String text = items.map(item -> indent + INDENT + item + ",\n").collect(Collectors.joining());
    return text.isEmpty() ? "" : "\n" + text + indent;
  }
}
