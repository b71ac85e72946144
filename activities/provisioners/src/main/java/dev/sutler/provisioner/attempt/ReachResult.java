package dev.sutler.provisioner.attempt;

import dev.sutler.provisioner.transport.PinnedKeys;
import java.time.Duration;

/** The result of one try at reaching a host. No cause ever holds a key or a password. */
public sealed interface ReachResult {

  /**
   * The target's folder is there.
   *
   * @param bootId changes when the machine restarts
   * @param pins the keys that were shown on the way
   */
  record Reached(String bootId, PinnedKeys pins) implements ReachResult {}

  /**
   * Worth trying again.
   *
   * @param cause what is being waited for, such as "connection refused"
   * @param advice what to check if time runs out
   */
  record NotYet(String cause, String advice, Duration retryAfter) implements ReachResult {}

  /** Waiting would not help: a wrong host key, an unreadable private key, an empty host. */
  record Never(String cause) implements ReachResult {}
}
