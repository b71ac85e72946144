package dev.sutler.cli.state;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.render.StateJson;
import dev.sutler.terraform.render.StateText;
import dev.sutler.terraform.state.OutputValue;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler output}. */
@Command(description = "A sensitive output is shown only when it is named, or with -json.")
public final class OutputCommand extends CliCommand {
  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();

  @Option(names = "-json", order = 1, description = "Print JSON, as Terraform does.")
  boolean json;

  @Option(names = "-raw", order = 2, description = "Print one string, number or bool, bare.")
  boolean raw;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "One output. By default all.")
  @Nullable String name;

  @Override
  public int run(CommandContext context) {
    if (raw && (json || name == null)) {
      throw new CommandException("-raw needs the name of one output, and excludes -json.");
    }
    WorkspaceId chosen = workspace.forReading(context);
    Map<String, OutputValue> outputs = outputs(context, chosen);
    Terminal terminal = context.terminal();
    if (outputs.isEmpty() && !json) {
      terminal.caution("The stack has no outputs. An apply stores them.");
    } else if (name != null) {
      printOne(name, outputs, context);
    } else if (json) {
      if (!context.caller().has(Role.SECRETS)
          && outputs.values().stream().anyMatch(OutputValue::sensitive)) {
        terminal.notice("Sensitive outputs are null: their values need the role \"secrets\".");
      }
      JsonOutput.print(StateJson.outputs(outputs), terminal);
    } else {
      // The instances tell which secrets have been copied into an output.
      terminal.page(StateText.outputs(context.visibleState(chosen), Set.of()));
    }
    return SUCCESS;
  }

  private static Map<String, OutputValue> outputs(CommandContext context, WorkspaceId workspace) {
    try {
      return context.states().outputs(workspace);
    } catch (ServiceException e) {
      if (e.reason() != ServiceException.Reason.NOT_FOUND) {
        throw e;
      }
      // As in Terraform, a workspace that has no state yet has no outputs.
      return Map.of();
    }
  }

  private void printOne(String wanted, Map<String, OutputValue> outputs, CommandContext context) {
    Terminal terminal = context.terminal();
    OutputValue output = outputs.get(wanted);
    if (output == null) {
      throw new CommandException(
          "The stack has no output \"%s\".%s A new output is stored by the next apply."
              .formatted(wanted, Suggestions.didYouMean(wanted, outputs.keySet())));
    }
    if (output.sensitive() && !context.caller().has(Role.SECRETS)) {
      throw new CommandException(
          "The output \"%s\" is sensitive, so it needs a token with the role \"secrets\"."
              .formatted(wanted));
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
