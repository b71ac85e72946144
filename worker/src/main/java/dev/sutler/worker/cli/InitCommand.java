package dev.sutler.worker.cli;

import dev.sutler.worker.terminal.Style;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler init}. */
@Command(
    description = "Installs the configuration's modules, and gives the folder's stack its name.")
final class InitCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-input", description = "For scripts that pass it: init never asks anything.")
  boolean input;

  @Option(names = "-backend", description = "For scripts that pass it: Sutler uses no backend.")
  boolean backend;

  @Option(
      names = "-upgrade",
      description = "Fetch every module again, at the newest version that its call allows.")
  boolean upgrade;

  @Override
  int run(Context context) {
    if (new Folder(context, upgrade).configuration().isEmpty()) {
      context
          .terminal()
          .line(
              "There is no .tf file in %s, so there is nothing to prepare."
                  .formatted(context.folder()));
    } else {
      context
          .terminal()
          .line(
              Style.GOOD,
              "The folder is ready. Its stack is %s.".formatted(stack.forWriting(context)));
    }
    return SUCCESS;
  }
}
