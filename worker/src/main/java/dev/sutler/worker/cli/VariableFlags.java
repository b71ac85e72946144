package dev.sutler.worker.cli;

import dev.sutler.activities.store.PlanBasis;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.EphemeralInputs;
import dev.sutler.language.config.VariableConfig;
import dev.sutler.language.config.VariableInput;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.syntax.SourceText;
import dev.sutler.worker.terminal.Tty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The values that a user gives to variables: in the environment, by flag, and at a prompt. */
final class VariableFlags {
  // One list, because a later flag of either kind overrides an earlier one.
  private final List<Function<Context, VariableInput>> given = new ArrayList<>();

  @Option(
      names = "-var",
      order = 10,
      paramLabel = "NAME=VALUE",
      description = "Set a variable. May be repeated.")
  void addValue(String assignment) {
    given.add(context -> value(assignment));
  }

  @Option(
      names = "-var-file",
      order = 11,
      paramLabel = "FILE",
      description = "Set variables from a file. May be repeated.")
  void addFile(String name) {
    given.add(
        context ->
            new VariableInput.File(
                name, SourceText.decode(name, context.read("variable file", name))));
  }

  /** The inputs, weakest first. If it may, it asks for those that are missing. */
  List<VariableInput> collect(Context context, Configuration configuration, boolean mayAsk) {
    List<VariableInput> inputs =
        new ArrayList<>(VariableInput.fromEnvironment(context.environment()));
    given.forEach(flag -> inputs.add(flag.apply(context)));
    if (mayAsk) {
      List<VariableConfig> unset = VariableValues.unset(configuration, inputs);
      Optional<Tty> keyboard =
          unset.stream().anyMatch(VariableConfig::isSecret)
              ? Tty.of(context.invocation())
              : Optional.empty();
      for (VariableConfig variable : unset) {
        Optional<String> answer = ask(context, keyboard, variable);
        if (answer.isEmpty()) {
          break;
        }
        inputs.add(new VariableInput.Flag(variable.name(), answer.get()));
      }
    }
    return inputs;
  }

  /**
   * The values of the ephemeral variables, which a saved plan does not hold. The flags may only
   * repeat its other values.
   */
  List<VariableInput> collectEphemeral(Context context, PlanBasis saved) {
    Configuration configuration = Configuration.load(saved.configuration());
    List<VariableInput> flags = given.stream().map(flag -> flag.apply(context)).toList();
    List<VariableInput> all = new ArrayList<>(VariableInput.fromEnvironment(context.environment()));
    if (saved.mayHoldEphemerals()) {
      all.addAll(EphemeralInputs.automaticFiles(context.folder()));
    }
    all.addAll(flags);
    List<VariableInput> ephemeral = new EphemeralInputs(configuration).takenFrom(all);
    PlanBasis whole = saved.plus(ephemeral);
    if (!flags.isEmpty()
        && !VariableValues.resolve(configuration, whole.variables())
            .values()
            .equals(
                VariableValues.resolve(configuration, whole.plus(flags).variables()).values())) {
      throw new CommandException(
          "A saved plan is applied as it is, so -var and -var-file can change only ephemeral variables. Plan again with the new values.");
    }
    return ephemeral;
  }

  private static Optional<String> ask(
      Context context, Optional<Tty> keyboard, VariableConfig variable) {
    if (variable.isSecret() && keyboard.isEmpty()) {
      // Nothing could keep the secret from being echoed, so it is reported as missing.
      return Optional.empty();
    }
    if (!variable.description().isBlank()) {
      context.terminal().line(variable.description().strip());
    }
    String prompt = "var." + variable.name() + ": ";
    return variable.isSecret()
        ? keyboard.flatMap(keys -> keys.askSecret(prompt))
        : context.terminal().ask(prompt);
  }

  private static VariableInput value(String assignment) {
    int equals = assignment.indexOf('=');
    if (equals < 1) {
      throw new CommandException("-var needs a name, an equals sign and a value: -var size=large.");
    }
    return new VariableInput.Flag(
        assignment.substring(0, equals), assignment.substring(equals + 1));
  }
}
