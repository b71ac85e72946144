package dev.sutler.workflows.api;

import java.time.Duration;

/**
 * What a step's settings say is to follow a failed attempt.
 *
 * @param delay the pause before a retry; zero otherwise
 */
public record RetryDecision(Next next, Duration delay) {

  /** The ways on from a failure. */
  public enum Next {
    RETRY,
    /** The step has {@code on_failure = continue}. */
    CONTINUE,
    /** The instance has failed. */
    STOP
  }
}
