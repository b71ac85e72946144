package dev.sutler.cli.operator;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.server.Maintenance;
import dev.sutler.server.settings.Settings;
import picocli.CommandLine.Command;

/** {@code sutler key rotate}. */
@Command(
    description =
        "Runs go on meanwhile, and a rotation that was cut short is taken up again. For a shared store, first put the new key on the first line of the key file of every worker and user, above the others.")
public final class KeyRotateCommand extends CliCommand {

  @Override
  public int run(CommandContext context) {
    Settings settings = context.settings();
    Maintenance.Rotated result = new Maintenance(settings).rotateKey();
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
