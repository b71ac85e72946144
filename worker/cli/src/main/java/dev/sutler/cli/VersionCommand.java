package dev.sutler.cli;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.server.settings.SutlerVersion;
import picocli.CommandLine.Option;

/** {@code sutler version}. */
final class VersionCommand extends CliCommand {
  @Option(names = "-json", description = "Print a JSON object.")
  boolean json;

  @Override
  public int run(CommandContext context) {
    if (json) {
      JsonOutput.print(JsonOutput.object().put("sutler_version", version()), context.terminal());
    } else {
      context.terminal().line("Sutler v" + version());
    }
    return SUCCESS;
  }

  static String version() {
    return SutlerVersion.current();
  }
}
