package dev.sutler.base.step;

import java.time.Duration;

/**
 * How often a step is tried.
 *
 * @param attempts attempts in total, the first included
 * @param delay the pause after the first failure; each later pause doubles, up to {@code maxDelay}
 */
public record RetryPolicy(int attempts, Duration delay, Duration maxDelay) {

  /** What an empty {@code retry} block means. */
  public static final RetryPolicy DEFAULT =
      new RetryPolicy(3, Duration.ofSeconds(2), Duration.ofMinutes(1));

  /** What a step with no {@code retry} block gets, as scripts are rarely idempotent. */
  public static final RetryPolicy ONCE = new RetryPolicy(1, Duration.ZERO, Duration.ZERO);

  /** The pause that follows the failure of the given attempt, counted from 1. */
  public Duration delayAfter(int attempt) {
    Duration pause = delay;
    for (int failures = 1; failures < attempt && pause.compareTo(maxDelay) < 0; failures++) {
      pause = pause.multipliedBy(2);
    }
    return pause.compareTo(maxDelay) < 0 ? pause : maxDelay;
  }
}
