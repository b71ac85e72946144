package dev.sutler.activities.advice;

import dev.sutler.activities.advice.shell.ShellScript;
import dev.sutler.activities.advice.shell.SimpleCommand;
import dev.sutler.language.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;

/** A command, an {@code inline} list or a script file that could be read as shell. */
record Passage(CommandText source, ShellScript shell) {
  static Optional<Passage> read(CommandText source) {
    return ShellScript.read(source.text()).map(shell -> new Passage(source, shell));
  }

  List<SimpleCommand> commands() {
    return shell.commands();
  }

  /** Where the command starts, up to its end or that of the line. */
  SourceRange placeOf(SimpleCommand command) {
    SourceRange line = source.placeOf(command.start());
    SourceRange last = source.placeOf(command.end() - 1);
    boolean sameLine =
        last.file().equals(line.file())
            && last.start() >= line.start()
            && last.start() < line.end();
    return sameLine && source.holes().get(command.end() - 1) == null
        ? line.file().range(line.start(), last.start() + 1)
        : line;
  }

  /** Whether a value decides what the command is, so that it may be any commands at all. */
  static boolean isComputed(SimpleCommand command) {
    return command.program().startsWith(String.valueOf(CommandText.HOLE));
  }
}
