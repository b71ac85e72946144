package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.control.Removal;
import dev.sutler.activities.state.Instance;
import dev.sutler.language.address.Target;
import dev.sutler.worker.terminal.Style;
import dev.sutler.worker.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler state rm}. */
@Command(description = "The objects are left as they are, and no destroy hook runs.")
final class StateRmCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-dry-run", order = 1, description = "Only show what would be removed.")
  boolean dryRun;

  @Parameters(
      arity = "1..*",
      paramLabel = "ADDRESS",
      description = "Modules, resources or instances.")
  List<String> addresses = new ArrayList<>();

  @Override
  int run(Context context) {
    List<Target> targets = addresses.stream().map(Addresses::target).toList();
    Removal removal;
    try (Control control = context.openControl()) {
      removal = control.edit(stack.forReading(context), context.actor()).remove(targets, dryRun);
    }
    Terminal terminal = context.terminal();
    for (Target target : targets) {
      if (removal.forgotten().stream().noneMatch(one -> target.covers(one.address()))) {
        terminal.notice(Style.CAUTION, "The stack has nothing at " + target + ".");
      }
    }
    for (Instance one : removal.forgotten()) {
      String deposed = one.deposedKey() == null ? "" : " (deposed object " + one.deposedKey() + ")";
      terminal.line((dryRun ? "Would remove " : "Removed ") + one.address() + deposed);
    }
    for (Instance one : removal.kept()) {
      terminal.line(
          "The object that %s was to replace stays in the state.".formatted(one.address()));
    }
    if (!dryRun && removal.forgotten().isEmpty()) {
      throw new CommandException("Nothing was removed. `sutler state list` shows what there is.");
    }
    return SUCCESS;
  }
}
