package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.control.Move;
import dev.sutler.activities.control.StateEdits;
import dev.sutler.language.address.Target;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler state mv}. */
final class StateMvCommand extends Action {
  @Mixin final StackFlag stack = new StackFlag();

  @Option(names = "-dry-run", order = 1, description = "Only show what would move.")
  boolean dryRun;

  @Parameters(index = "0", paramLabel = "SOURCE", description = "A module, resource or instance.")
  String source = "";

  @Parameters(index = "1", paramLabel = "DESTINATION", description = "Its new address.")
  String destination = "";

  @Override
  int run(Context context) {
    Target from = Addresses.target(source);
    Target to = Addresses.target(destination);
    try (Control control = context.openControl()) {
      StateEdits edits = control.edit(stack.forReading(context), context.actor());
      for (Move move : edits.move(from, to, dryRun)) {
        context
            .terminal()
            .line((dryRun ? "Would move " : "Moved ") + move.from() + " to " + move.to());
      }
    }
    return SUCCESS;
  }
}
