package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Pins;
import java.time.Duration;

/** The result of one try at reaching a host. No cause ever holds a key or a password. */
public sealed interface Reach {

  /**
   * The visit is open.
   *
   * @param bootId changes when the machine restarts
   * @param pins the keys that were shown on the way
   */
  record Reached(String bootId, Pins pins) implements Reach {}

  /**
   * Worth trying again.
   *
   * @param cause what is being waited for, such as "connection refused"
   * @param advice what to check if time runs out
   */
  record NotYet(String cause, String advice, Duration retryAfter) implements Reach {}

  /** Waiting would not help: a wrong host key, an unreadable private key, an empty host. */
  record Never(String cause) implements Reach {}
}
