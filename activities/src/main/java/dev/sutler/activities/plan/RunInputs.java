package dev.sutler.activities.plan;

import dev.sutler.activities.provider.Providers;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableValues;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;

/**
 * All that a run evaluates with. A plan and its apply are given the same.
 *
 * @param secretVariables the variables that were filled from the worker's secrets, of which destroy
 *     hooks see today's values
 * @param workingFolder absolute; where relative paths start
 * @param homeFolder what {@code ~} stands for
 * @param startedAt what {@code plantimestamp} gives
 */
public record RunInputs(
    Configuration configuration,
    VariableValues variables,
    Set<String> secretVariables,
    Path workingFolder,
    Path homeFolder,
    Instant startedAt,
    Providers providers) {

  public RunInputs {
    secretVariables = Set.copyOf(secretVariables);
  }
}
