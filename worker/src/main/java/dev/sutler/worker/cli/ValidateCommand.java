package dev.sutler.worker.cli;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.worker.terminal.Style;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler validate}. */
@Command(description = "Finds the mistakes that do not depend on variables' values or on state.")
final class ValidateCommand extends Action {
  @Option(names = "-json", description = "Print the findings in Terraform's JSON format.")
  boolean json;

  @Mixin final AdviceFlags advice = new AdviceFlags();

  @Override
  int run(Context context) {
    Diagnostics found = new Diagnostics();
    found.collect(
        () -> {
          Folder folder = new Folder(context);
          found.addAll(folder.validate());
          if (!found.hasErrors()) {
            found.addAll(advice.on(folder.configuration(), context));
          }
        });
    if (json) {
      JsonOutput.print(FindingsJson.of(found), context.terminal());
    } else {
      Failures.report(found.toList(), context.terminal());
      if (!found.hasErrors()) {
        context.terminal().line(Style.GOOD, "The configuration is valid.");
      }
    }
    return found.hasErrors() ? FAILURE : SUCCESS;
  }
}
