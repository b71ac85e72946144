package dev.sutler.language.function;

import dev.sutler.language.function.file.FolderCopy;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * All that functions know of the world. They never read the process's own folder or environment,
 * since one process serves many runs.
 *
 * @param workingFolder the absolute path against which relative paths are resolved
 * @param callerFolder what {@code path.cwd} gives
 * @param homeFolder what {@code ~} stands for
 * @param planTimestamp when the plan was made, which stays the same while it is applied
 * @param workspace what {@code terraform.workspace} gives
 * @param folderCopy where the files in and around the working folder are read, if not in place
 * @param onRead hears of each file that a function reads, or will once its arguments are known
 */
public record FunctionContext(
    Path workingFolder,
    Path callerFolder,
    Path homeFolder,
    Phase phase,
    Instant planTimestamp,
    String workspace,
    Optional<FolderCopy> folderCopy,
    Consumer<Path> onRead) {
  public FunctionContext {
    if (!workingFolder.isAbsolute()) {
      throw new IllegalArgumentException("The working folder must be absolute: " + workingFolder);
    }
  }

  /** A context that is called from its working folder, and in which nobody listens. */
  public FunctionContext(
      Path workingFolder,
      Path homeFolder,
      Phase phase,
      Instant planTimestamp,
      String workspace,
      Optional<FolderCopy> folderCopy) {
    this(
        workingFolder,
        workingFolder,
        homeFolder,
        phase,
        planTimestamp,
        workspace,
        folderCopy,
        file -> {});
  }

  /** A context in the default workspace. */
  public FunctionContext(Path workingFolder, Path homeFolder, Phase phase, Instant planTimestamp) {
    this(workingFolder, homeFolder, phase, planTimestamp, "default", Optional.empty());
  }

  /** The same context, with another listener. */
  public FunctionContext telling(Consumer<Path> listener) {
    return new FunctionContext(
        workingFolder,
        callerFolder,
        homeFolder,
        phase,
        planTimestamp,
        workspace,
        folderCopy,
        listener);
  }

  /**
   * The same context for a command that was given in that folder. If that is the working folder,
   * reached through a link, {@code abspath} names it so too, as in Terraform.
   */
  public FunctionContext calledFrom(Path caller) {
    Path named = isSameFolder(caller, workingFolder) ? caller : workingFolder;
    return new FunctionContext(
        named, caller, homeFolder, phase, planTimestamp, workspace, folderCopy, onRead);
  }

  /** Whether both paths lead to one place. */
  public static boolean isSameFolder(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException missing) {
      return false;
    }
  }

  /** The result of a function that gives a new one at each call, which a plan cannot promise. */
  Value whenApplying(Supplier<String> result) {
    return phase == Phase.APPLY
        ? Value.of(result.get())
        : Value.unknown(Type.STRING, Refinements.NOT_NULL);
  }

  /** Decides whether functions that give a new result at each call have one yet. */
  public enum Phase {
    /** {@code timestamp}, {@code uuid} and {@code plantimestamp} are unknown. */
    VALIDATE,
    /** {@code timestamp} and {@code uuid} are unknown. */
    PLAN,
    APPLY
  }
}
