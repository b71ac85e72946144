package dev.sutler.runtime.transaction;

import dev.sutler.schemas.StepSummary;
import org.jspecify.annotations.Nullable;

/**
 * Why an instance is tainted or outdated. Its texts are already masked.
 *
 * @param cause a clause such as "exit code 7"
 * @param output the end of the step's output
 * @param host that of the step's connection
 * @param failsRun whether a run is still to end with this failure
 */
public record TaintCause(
    String cause,
    boolean byUser,
    @Nullable StepSummary step,
    @Nullable Integer exitCode,
    @Nullable String output,
    @Nullable String host,
    boolean failsRun) {

  public static final TaintCause BY_USER =
      new TaintCause("a user tainted it", true, null, null, null, null, false);

  /** A cause that is no step's. */
  public static TaintCause of(String cause) {
    return new TaintCause(cause, false, null, null, null, null, true);
  }

  /** A cause that the end of its run does not report, as it may come after that. */
  public static TaintCause outsideRun(String cause) {
    return new TaintCause(cause, false, null, null, null, null, false);
  }
}
