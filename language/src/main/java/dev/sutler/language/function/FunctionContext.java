package dev.sutler.language.function;

import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * All that functions know of the world. They never read the process's own folder or environment,
 * since one process serves many runs.
 *
 * @param workingFolder the absolute path against which relative paths are resolved
 * @param homeFolder what {@code ~} stands for
 * @param planTimestamp when the plan was made, which stays the same while it is applied
 */
public record FunctionContext(
    Path workingFolder, Path homeFolder, Phase phase, Instant planTimestamp) {
  public FunctionContext {
    if (!workingFolder.isAbsolute()) {
      throw new IllegalArgumentException("The working folder must be absolute: " + workingFolder);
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
