package dev.sutler.worker.cli;

import dev.sutler.activities.store.Backup;
import dev.sutler.activities.store.Store;
import dev.sutler.worker.server.Stores;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sutler backup}. */
@Command(
    description =
        "Runs go on meanwhile. The backup does not hold the key: keep a copy of that apart from it.")
final class BackupCommand extends Action {

  @Parameters(paramLabel = "FILE", description = "Where to write. An earlier backup is replaced.")
  String path = "";

  @Override
  int run(Context context) {
    if (path.equals("-")) {
      throw new CommandException("A backup cannot go to the standard output. Name a file.");
    }
    Settings settings = context.settings();
    try (Store store = Stores.openExisting(settings)) {
      Backup.Summary backup = Backup.write(store, context.folder().resolve(path));
      Terminal terminal = context.terminal();
      terminal.line(
          "Backed up %d %s to %s."
              .formatted(backup.stacks(), backup.stacks() == 1 ? "stack" : "stacks", path));
      if (backup.openRuns() > 0) {
        terminal.line(
            "Runs that are open in it, and that a restore would close: " + backup.openRuns() + ".");
      }
      terminal.line(
          "It opens only with the key %s in %s. Keep a copy of that file apart from it."
              .formatted(backup.key(), settings.keyFile()));
    }
    return SUCCESS;
  }
}
