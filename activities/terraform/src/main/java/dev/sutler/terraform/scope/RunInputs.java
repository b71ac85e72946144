package dev.sutler.terraform.scope;

import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.function.file.FolderCopy;
import dev.sutler.terraform.provider.Providers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * All that a run evaluates with. A plan and its apply are given the same.
 *
 * @param secretVariables the variables that were filled from the worker's secrets, of which destroy
 *     hooks see today's values
 * @param workspace what {@code terraform.workspace} gives
 * @param workingFolder absolute; where relative paths start
 * @param callerFolder what {@code path.cwd} gives, unless that is the working folder
 * @param homeFolder what {@code ~} stands for
 * @param startedAt what {@code plantimestamp} gives
 * @param folderCopy present if the working folder lies in a copy of the one that an apply would use
 */
public record RunInputs(
    Configuration configuration,
    VariableValues variables,
    Set<String> secretVariables,
    String workspace,
    Path workingFolder,
    Optional<Path> callerFolder,
    Path homeFolder,
    Instant startedAt,
    Providers providers,
    Optional<FolderCopy> folderCopy) {

  public RunInputs {
    secretVariables = Set.copyOf(secretVariables);
  }

  /** What functions know of the world. {@code path.cwd} is the same as in an apply. */
  public FunctionContext functionContext(FunctionContext.Phase phase) {
    Path named = folderCopy.map(copy -> copy.inOriginal(workingFolder)).orElse(workingFolder);
    FunctionContext context =
        new FunctionContext(named, homeFolder, phase, startedAt, workspace, folderCopy);
    return callerFolder.map(context::calledFrom).orElse(context);
  }
}
