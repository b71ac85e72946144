package dev.sutler.worker.cli;

import dev.sutler.activities.store.KeyRotation;
import dev.sutler.activities.store.Store;
import dev.sutler.worker.server.Stores;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Terminal;
import java.util.Optional;
import picocli.CommandLine.Command;

/** {@code sutler key rotate}. */
@Command(
    description =
        "Runs go on meanwhile, and a rotation that was cut short is taken up again. For a shared store, first put the new key on the first line of the key file of every worker and user, above the others.")
final class KeyRotateCommand extends Action {

  @Override
  int run(Context context) {
    Settings settings = context.settings();
    if (!Servers.areShared(context)
        && settings.workerSettingInEnvironment().equals(Optional.of(Settings.KEY_FILE))) {
      throw new CommandException(
          "%s is in the environment, so the local stack's worker would not see the new key. Put it in %s."
              .formatted(Settings.KEY_FILE, settings.home().root().resolve("settings.env")));
    }
    KeyRotation.Result result;
    try (Store store = Stores.openExisting(settings)) {
      result = KeyRotation.run(store);
    }
    Terminal terminal = context.terminal();
    if (!result.changed()) {
      terminal.line(
          "Nothing was rotated: all of the store has the key %s, the first in %s."
              .formatted(result.key(), settings.keyFile()));
      terminal.line(
          "Sutler makes no key for a shared store. Make one with `head -c 32 /dev/urandom | base64`, put it above the others in the key file of every worker and user, and rotate again.");
      return FAILURE;
    }
    terminal.line(
        "All of the store now has the key %s. Values encrypted anew: %d."
            .formatted(result.key(), result.resealed()));
    terminal.line(
        "Copy %s to where you keep it safe. Its older keys stay in it, as earlier backups and saved plans need them."
            .formatted(settings.keyFile()));
    return SUCCESS;
  }
}
