package dev.sutler.worker.cli;

import dev.sutler.activities.render.StateJson;
import dev.sutler.activities.render.StateText;
import dev.sutler.activities.state.Output;
import dev.sutler.activities.state.State;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler output}. */
@Command(description = "A sensitive output is shown only when it is named, or with -json.")
final class OutputCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-json", order = 1, description = "Print JSON, as Terraform does.")
  boolean json;

  @Option(names = "-raw", order = 2, description = "Print one string, number or bool, bare.")
  boolean raw;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "One output. By default all.")
  @Nullable String name;

  @Override
  int run(Context context) {
    if (raw && (json || name == null)) {
      throw new CommandException("-raw needs the name of one output, and excludes -json.");
    }
    State state = context.state(stack.forReading(context));
    Map<String, Output> outputs = state.outputs();
    Terminal terminal = context.terminal();
    if (outputs.isEmpty() && !json) {
      terminal.notice(Style.CAUTION, "The stack has no outputs. An apply stores them.");
    } else if (name != null) {
      printOne(name, outputs, terminal);
    } else if (json) {
      JsonOutput.print(StateJson.outputs(outputs), terminal);
    } else {
      terminal.page(StateText.outputs(state, Set.of()));
    }
    return SUCCESS;
  }

  private void printOne(String wanted, Map<String, Output> outputs, Terminal terminal) {
    Output output = outputs.get(wanted);
    if (output == null) {
      throw new CommandException(
          "The stack has no output \"%s\".%s A new output is stored by the next apply."
              .formatted(wanted, Suggestions.didYouMean(wanted, outputs.keySet())));
    }
    Value value = output.value();
    if (json) {
      terminal.json(ValueJson.write(value) + "\n");
    } else if (!raw) {
      terminal.line(Rendering.console(value));
    } else if (value.type() instanceof Type.Primitive && !value.isNull()) {
      terminal.data(value.type().equals(Type.STRING) ? value.asString() : Rendering.console(value));
    } else {
      throw new CommandException(
          "-raw prints a string, a number or a bool, and \"%s\" is none of these. Use -json."
              .formatted(wanted));
    }
  }
}
