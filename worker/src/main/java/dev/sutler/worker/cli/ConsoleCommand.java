package dev.sutler.worker.cli;

import dev.sutler.activities.plan.Console;
import dev.sutler.activities.provider.Providers;
import dev.sutler.activities.state.State;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.syntax.Parser;
import dev.sutler.worker.terminal.Terminal;
import dev.sutler.worker.terminal.Tty;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sutler console}. */
@Command(
    description =
        "Of piped input, each line is an expression and the last result is printed. At a terminal, leave with exit or Ctrl-D.")
final class ConsoleCommand extends Action {
  private static final String EXIT = "exit";
  private static final String HELP =
      """
      Type an expression to see its value, or type(EXPRESSION) to see its type.
      It may use variables, local values, resources in the state, and functions.
      It goes on over several lines while a bracket or a heredoc is open.
      Leave with exit or Ctrl-D.""";

  @Mixin final VariableFlags variables = new VariableFlags();
  @Mixin final StackFlag stack = new StackFlag();

  @Override
  int run(Context context) {
    boolean interactive = Tty.of(context.invocation()).isPresent();
    Terminal terminal = context.terminal();
    Folder folder = new Folder(context);
    Configuration configuration = folder.configuration();
    VariableValues values =
        VariableValues.resolveOrUnknown(
            configuration, variables.collect(context, configuration, /* mayAsk= */ false));
    Failures.report(values.warnings(), terminal);
    State state = context.state(stack.forReading(context));
    try (Providers providers = folder.providers(state)) {
      Console console = new Console(folder.inputs(values, providers), state);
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
        Failures.report(e.diagnostics(), terminal);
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
