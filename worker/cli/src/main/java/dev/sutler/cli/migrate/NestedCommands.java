package dev.sutler.cli.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.ErrorPrinter;
import dev.sutler.cli.terminal.Interrupts;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.server.ConfiguredServices;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the steps of a migration run with, as each is like a command of its own. */
final class NestedCommands {
  private NestedCommands() {}

  /** For work in another folder or environment, on the same terminal. The caller closes it. */
  static CommandContext context(
      CommandContext outer, Path folder, Map<String, String> environment) {
    Invocation from = outer.invocation();
    Invocation invocation =
        invocation(List.of(), folder, environment, from.err(), from.interrupts());
    return new CommandContext(invocation, folder, outer.terminal(), null, ConfiguredServices::open);
  }

  /** One that has no input, and prints both its outputs to one stream. */
  static Invocation invocation(
      List<String> arguments,
      Path folder,
      Map<String, String> environment,
      OutputStream printed,
      Interrupts interrupts) {
    return new Invocation(
        arguments,
        folder,
        environment,
        InputStream.nullInputStream(),
        printed,
        printed,
        /* isTerminal= */ false,
        interrupts,
        LogPosition.NONE);
  }

  /** What a command that ended with this failure would print. */
  static String describe(RuntimeException failure, CommandContext context) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Invocation from = context.invocation();
    Invocation capturing =
        invocation(List.of(), from.folder(), from.environment(), printed, from.interrupts());
    ErrorPrinter.report(failure, capturing, new Terminal(capturing, false));
    return printed.toString(UTF_8).strip();
  }
}
