package dev.sutler.language.config;

import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.function.FunctionContext;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a module's {@code source} and {@code version} may be computed from.
 *
 * @param variables the values given for root variables, of which only {@code const} ones count
 * @param prompt asks for the text of a {@code const} variable that is needed and has no value
 * @param functions where the functions of files and paths start
 */
public record ConstInputs(
    List<VariableInput> variables,
    Function<VariableConfig, Optional<String>> prompt,
    FunctionContext functions) {
  public ConstInputs {
    variables = List.copyOf(variables);
  }

  /** With no one to ask. The environment gives only the home folder. */
  public static ConstInputs of(
      List<VariableInput> variables, Path folder, Map<String, String> environment) {
    Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    return new ConstInputs(
        variables,
        variable -> Optional.empty(),
        new FunctionContext(
            folder.toAbsolutePath(), home, FunctionContext.Phase.VALIDATE, Instant.EPOCH));
  }

  /** Only the defaults, and the variable files that are read without being named. */
  public static ConstInputs none(Path folder) {
    return of(List.of(), folder, Map.of());
  }

  /** For a command that was given in that folder. */
  public ConstInputs calledFrom(Path caller) {
    return new ConstInputs(variables, prompt, functions.calledFrom(caller));
  }

  public ConstInputs asking(Function<VariableConfig, Optional<String>> user) {
    return new ConstInputs(variables, user, functions);
  }
}
