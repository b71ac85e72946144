package dev.sutler.terraform.advice;

import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.terraform.advice.shell.ShellScript;
import dev.sutler.terraform.advice.shell.SimpleCommand;
import java.util.List;
import java.util.Optional;

/** A command, an {@code inline} list or a script file that could be read as shell. */
record ShellSource(CommandText source, ShellScript shell) {
  static Optional<ShellSource> read(CommandText source) {
    return ShellScript.read(source.text()).map(shell -> new ShellSource(source, shell));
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
