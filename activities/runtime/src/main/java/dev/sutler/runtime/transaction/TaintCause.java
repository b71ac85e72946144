package dev.sutler.runtime.transaction;

import org.jspecify.annotations.Nullable;

/**
 * Why an instance is tainted. Its texts are already masked.
 *
 * @param cause a clause such as "exit code 7"
 * @param output the end of the step's output
 */
public record TaintCause(
    String cause,
    boolean byUser,
    @Nullable Integer step,
    @Nullable String provisioner,
    @Nullable Integer exitCode,
    @Nullable String output) {

  public static final TaintCause BY_USER =
      new TaintCause("a user tainted it", true, null, null, null, null);

  /** A cause that is no step's. */
  public static TaintCause of(String cause) {
    return new TaintCause(cause, false, null, null, null, null);
  }
}
