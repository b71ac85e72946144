package dev.sutler.worker.cli;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.worker.terminal.Style;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler validate}. */
@Command(description = "Finds the mistakes that do not depend on variables' values or on state.")
final class ValidateCommand extends Action {
  @Option(names = "-json", description = "Print the findings in Terraform's JSON format.")
  boolean json;

  @Override
  int run(Context context) {
    Diagnostics found = new Diagnostics();
    found.collect(() -> found.addAll(new Folder(context).validate()));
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
