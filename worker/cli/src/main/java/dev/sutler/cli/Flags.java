package dev.sutler.cli;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandException;
import dev.sutler.language.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reads one command's flags as Terraform does: one dash or two, and the last of a name wins. */
final class Flags {
  private static final int HELP_WIDTH = 100;
  private static final int FLAG_COLUMN_WIDTH = 26;

  private final Subcommand verb;
  private final CommandLine parser;

  Flags(Subcommand verb, CliCommand action) {
    this.verb = verb;
    this.parser =
        new CommandLine(action)
            .setCommandName("sutler " + verb)
            .setPosixClusteredShortOptionsAllowed(false)
            .setOverwrittenOptionsAllowed(true)
            .setExpandAtFiles(false)
            .setInterpolateVariables(false)
            .registerConverter(Boolean.class, new Truth())
            .registerConverter(boolean.class, new Truth());
  }

  /** Sets the action's fields from the environment's arguments, and then from those typed. */
  void read(List<String> typed, Map<String, String> environment) {
    List<String> arguments = new ArrayList<>();
    for (String name : List.of("TF_CLI_ARGS_" + String.join("_", verb.words()), "TF_CLI_ARGS")) {
      arguments.addAll(ShellWords.split(name, environment.getOrDefault(name, "")));
    }
    arguments.addAll(typed);
    try {
      parser.parseArgs(arguments.stream().map(Flags::withOneDash).toArray(String[]::new));
    } catch (UnmatchedArgumentException e) {
      throw refusal(unmatched(e.getUnmatched().get(0)), e);
    } catch (ParameterException e) {
      // picocli quotes what it found instead of a value, and that may be a -var with a secret.
      throw refusal(String.valueOf(e.getMessage()).replaceFirst("(?s) but found .*", "") + ".", e);
    }
  }

  String help() {
    parser
        .getCommandSpec()
        .usageMessage()
        .header(verb.summary(), "")
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .descriptionHeading("%n")
        .parameterListHeading("%nArguments:%n")
        .optionListHeading("%nOptions:%n")
        .longOptionsMaxWidth(FLAG_COLUMN_WIDTH)
        .width(HELP_WIDTH);
    return parser.getUsageMessage(Ansi.OFF).stripTrailing();
  }

  static String withOneDash(String argument) {
    return argument.matches("(?s)--[a-z].*") ? argument.substring(1) : argument;
  }

  /** The argument without its value, which may be a secret. */
  static String nameOf(String argument) {
    return argument.split("=", -1)[0];
  }

  private String unmatched(String argument) {
    String name = nameOf(argument);
    if (!name.startsWith("-")) {
      return "`sutler %s` has no use for the argument \"%s\".".formatted(verb, name);
    }
    if (name.equals("-chdir")) {
      return "-chdir goes before the command: `sutler -chdir=DIR %s`.".formatted(verb);
    }
    if (UnsupportedCommands.isFlag(name)) {
      return "`sutler %s` does not support Terraform's %s.".formatted(verb, name);
    }
    return "`sutler %s` has no flag %s.%s"
        .formatted(
            verb,
            name,
            Suggestions.didYouMean(name, parser.getCommandSpec().optionsMap().keySet()));
  }

  private CommandException refusal(String problem, ParameterException cause) {
    return new CommandException(
        "%s\n`sutler %s -help` lists what it takes.".formatted(problem, verb), cause);
  }

  // Not a lambda: picocli is compiled for Java 5, and JDK 17 crashes when it archives a lambda of
  // so old an interface, which would leave the launcher without its shared classes.
  private static final class Truth implements ITypeConverter<Boolean> {
    @Override
    public Boolean convert(String text) {
      return switch (text) {
        case "1", "t", "T", "true", "True", "TRUE" -> true;
        case "0", "f", "F", "false", "False", "FALSE" -> false;
        default -> throw new TypeConversionException("it is either true or false");
      };
    }
  }
}
