package dev.sutler.cli;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** {@code sutler completion}. */
@Command(
    description =
        "For bash or zsh, add this line to ~/.bashrc or ~/.zshrc: source <(sutler completion)")
final class CompletionCommand extends CliCommand {

  @Override
  public int run(CommandContext context) {
    CommandLine top = new CommandLine(CommandSpec.create());
    for (Subcommand verb : Subcommand.all()) {
      List<String> words = verb.words();
      CommandLine parent = words.size() == 1 ? top : group(top, words.get(0));
      parent.addSubcommand(words.get(words.size() - 1), new CommandLine(verb.newAction()));
    }
    context.terminal().raw(AutoComplete.bash("sutler", top));
    return SUCCESS;
  }

  private static CommandLine group(CommandLine top, String word) {
    if (!top.getSubcommands().containsKey(word)) {
      top.addSubcommand(word, new CommandLine(CommandSpec.create()));
    }
    return Objects.requireNonNull(top.getSubcommands().get(word));
  }
}
