package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.statefile.StateFile;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler state push}. */
final class StatePushCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(
      names = "-force",
      order = 1,
      description = "Overwrite a state that is newer, or of another lineage.")
  boolean force;

  @Parameters(paramLabel = "FILE", description = "A Terraform state file, or - for standard input.")
  String path = "";

  @Override
  int run(Context context) {
    Terminal terminal = context.terminal();
    boolean piped = path.equals("-");
    StateFile file =
        StateFile.read(
            piped ? "The standard input" : path,
            piped ? context.readInput() : context.read("state file", path),
            new FolderSchemas(context),
            warning -> terminal.notice(Style.CAUTION, "Warning: " + warning));
    String name = stack.forWriting(context);
    try (Control control = context.openControl()) {
      control.edit(name, context.actor()).push(file, force);
    }
    int count = file.state().instances().size();
    terminal.line(
        "The stack %s has the file's %d %s. The next apply stores destroy hooks."
            .formatted(name, count, count == 1 ? "instance" : "instances"));
    return SUCCESS;
  }
}
