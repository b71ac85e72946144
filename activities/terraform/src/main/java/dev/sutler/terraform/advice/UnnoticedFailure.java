package dev.sutler.terraform.advice;

import dev.sutler.language.block.ProvisionerConfig;
import dev.sutler.terraform.advice.shell.ShellScript;
import dev.sutler.terraform.advice.shell.SimpleCommand;
import dev.sutler.terraform.advice.shell.SimpleCommand.Circumstance;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An {@code inline} list that goes on after a command has failed. */
final class UnnoticedFailure implements AdviceRule {
  private static final Set<String> OF_NO_CONSEQUENCE =
      Set.of(
          "",
          ":",
          "true",
          "echo",
          "printf",
          "export",
          "unset",
          "set",
          "umask",
          "sleep",
          "exit",
          "trap",
          "date",
          "pwd",
          "hostname",
          "whoami",
          "uname",
          "ls",
          "cloud-init");

  @Override
  public String name() {
    return "unnoticed-failure";
  }

  @Override
  public List<Finding> check(WrittenResource resource, WrittenStep step) {
    if (!step.has("inline")
        || step.sources().isEmpty()
        || step.config().onFailure() == ProvisionerConfig.OnFailure.CONTINUE) {
      return List.of();
    }
    ShellSource source = step.sources().get(0);
    String text = source.source().text();
    List<SimpleCommand> commands = source.commands();
    if (ShellScript.shebang(text).stream().anyMatch(word -> word.matches("-[a-z]*e[a-z]*"))
        || text.contains("$?")) {
      return List.of();
    }
    for (SimpleCommand command : commands) {
      if (decidesAboutFailures(command)
          || command.statement() == commands.get(commands.size() - 1).statement()) {
        break;
      }
      if (mayFailUnseen(command)) {
        return List.of(
            new Finding(
                source.placeOf(command),
                "A failure here would go unnoticed",
                "The lines of inline are one script, and only its last command decides whether the step succeeds. Make \"set -e\" the first command."));
      }
    }
    return List.of();
  }

  private static boolean decidesAboutFailures(SimpleCommand command) {
    return ShellSource.isComputed(command)
        || (command.program().equals("trap") && command.arguments().contains("ERR"))
        || (command.program().equals("set")
            && command.arguments().stream()
                .anyMatch(word -> word.matches("errexit|[-+][a-zA-Z]*e[a-zA-Z]*")));
  }

  private static boolean mayFailUnseen(SimpleCommand command) {
    boolean writes =
        command.targets(">", ">>").stream().anyMatch(file -> !file.startsWith("/dev/"));
    return Stream.of(Circumstance.TESTED, Circumstance.BACKGROUND, Circumstance.NESTED)
            .noneMatch(command::is)
        && (writes || !OF_NO_CONSEQUENCE.contains(command.program()));
  }
}
