package dev.sutler.cli.config;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.ErrorPrinter;
import dev.sutler.cli.folder.ConfigurationFolder;
import dev.sutler.cli.folder.VariableFlags;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.cli.terminal.Tty;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.parser.Parser;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.provider.Providers;
import dev.sutler.terraform.scope.Console;
import dev.sutler.terraform.state.State;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler console}. */
@Command(
    description =
        "Of piped input, each line is an expression and the last result is printed. At a terminal, leave with exit or Ctrl-D.")
public final class ConsoleCommand extends CliCommand {
  private static final String EXIT = "exit";
  private static final String HELP =
      """
      Type an expression to see its value, or type(EXPRESSION) to see its type.
      It may use variables, local values, resources in the state, and functions.
      It goes on over several lines while a bracket or a heredoc is open.
      Leave with exit or Ctrl-D.""";

  @Mixin final VariableFlags variables = new VariableFlags();
  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();

  @Override
  public int run(CommandContext context) {
    boolean interactive = Tty.of(context.invocation()).isPresent();
    Terminal terminal = context.terminal();
    ConfigurationFolder folder =
        new ConfigurationFolder(context, variables.forModules(context, /* mayAsk= */ false));
    Configuration configuration = folder.configuration();
    VariableValues values =
        VariableValues.resolveOrUnknown(
            configuration, variables.collect(context, configuration, /* mayAsk= */ false));
    ErrorPrinter.report(values.warnings(), terminal);
    WorkspaceId chosen = workspace.in(workspace.stack.forPreparing(context), context);
    State state = context.states().read(chosen);
    try (Providers providers = folder.providers(state)) {
      Console console = new Console(folder.inputs(chosen.name(), values, providers), state);
      if (interactive) {
        converse(console, terminal);
      } else {
        answerLastLine(console, terminal);
      }
    }
    return SUCCESS;
  }

  private static void answerLastLine(Console console, Terminal terminal) {
    String last = "";
    Optional<String> line = terminal.readLine();
    for (int number = 1; line.isPresent(); number++) {
      if (line.get().strip().equals(EXIT)) {
        return;
      }
      last = answer(console, source(line.get(), number));
      line = terminal.readLine();
    }
    terminal.line(last);
  }

  /** Answers each expression, and goes on after a mistake. */
  private static void converse(Console console, Terminal terminal) {
    for (Optional<String> typed = nextExpression(terminal);
        typed.isPresent() && !typed.get().strip().equals(EXIT);
        typed = nextExpression(terminal)) {
      try {
        if (!typed.get().isBlank()) {
          terminal.line(answer(console, source(typed.get(), 1)));
        }
      } catch (DiagnosticsException e) {
        ErrorPrinter.report(e.diagnostics(), terminal);
      }
    }
  }

  private static Optional<String> nextExpression(Terminal terminal) {
    terminal.raw("> ");
    Optional<String> typed = terminal.readLine();
    while (typed.isPresent() && Parser.isLeftOpen(source(typed.get(), 1))) {
      String before = typed.get();
      terminal.raw("  ");
      typed = terminal.readLine().map(line -> before + "\n" + line);
    }
    if (typed.isEmpty()) {
      terminal.raw("\n");
    }
    return typed;
  }

  private static String answer(Console console, SourceFile typed) {
    return switch (typed.text().strip()) {
      case "" -> "";
      case "help" -> HELP;
      default -> console.answer(typed);
    };
  }

  private static SourceFile source(String typed, int line) {
    return new SourceFile("<console>", typed + "\n", line);
  }
}
