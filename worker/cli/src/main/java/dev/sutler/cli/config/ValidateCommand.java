package dev.sutler.cli.config;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.DiagnosticsJson;
import dev.sutler.cli.command.ErrorPrinter;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.cli.folder.AdviceFlags;
import dev.sutler.cli.folder.ConfigurationFolder;
import dev.sutler.cli.folder.VariableFlags;
import dev.sutler.cli.folder.WorkspaceChoice;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.language.diagnostic.Diagnostics;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler validate}. */
@Command(description = "Finds the mistakes that do not depend on variables' values or on state.")
public final class ValidateCommand extends CliCommand {
  @Option(names = "-json", description = "Print the findings in Terraform's JSON format.")
  boolean json;

  @Mixin final AdviceFlags advice = new AdviceFlags();
  @Mixin final VariableFlags variables = new VariableFlags();

  @Override
  public int run(CommandContext context) {
    Diagnostics found = new Diagnostics();
    found.collect(
        () -> {
          ConfigurationFolder folder =
              new ConfigurationFolder(context, variables.forModules(context, /* mayAsk= */ false));
          found.addAll(folder.validate(new WorkspaceChoice(context).current()));
          if (!found.hasErrors()) {
            found.addAll(advice.on(folder.configuration(), context));
          }
        });
    if (json) {
      JsonOutput.print(DiagnosticsJson.of(found), context.terminal());
    } else {
      ErrorPrinter.report(found.toList(), context.terminal());
      if (!found.hasErrors()) {
        context.terminal().line(TextStyle.GOOD, "The configuration is valid.");
      }
    }
    return found.hasErrors() ? FAILURE : SUCCESS;
  }
}
