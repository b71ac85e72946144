package dev.sutler.provisioner.attempt;

import org.jspecify.annotations.Nullable;

/** How an attempt ended. */
public sealed interface AttemptOutcome {

  /**
   * The action succeeded.
   *
   * @param captured standard output less its final newline, if the step captures
   */
  record Succeeded(@Nullable String captured) implements AttemptOutcome {}

  /** The step's {@code unless} command exited 0, so its action did not run. */
  record Skipped() implements AttemptOutcome {}

  /**
   * The attempt is over and did not succeed, so another may follow.
   *
   * @param cause a clause such as "exit code 7" or "timed out after 10m"
   */
  record Failed(String cause, @Nullable Integer exitCode) implements AttemptOutcome {}

  /** The outcome cannot be learned and the command may still be running: it is not tried again. */
  record Unknown(String cause) implements AttemptOutcome {}
}
