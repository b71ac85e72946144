package dev.sutler.provisioner.transport;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** No shell could be started. The message is the cause, and holds no key or password. */
public final class UnreachableException extends IOException {
  private static final long serialVersionUID = 1;
  private static final Duration SOON = Duration.ofMillis(500);

  private final String advice;
  private final @Nullable Duration retryAfter;
  private final boolean refusal;

  private UnreachableException(
      String cause, String advice, @Nullable Duration retryAfter, boolean refusal) {
    super(cause);
    this.refusal = refusal;
    this.advice = advice;
    this.retryAfter = retryAfter;
  }

  /** Worth trying again soon. */
  public static UnreachableException notYet(String cause, String advice) {
    return notYet(cause, advice, SOON);
  }

  /** Worth trying again after a pause. */
  public static UnreachableException notYet(String cause, String advice, Duration retryAfter) {
    return new UnreachableException(cause, advice, retryAfter, false);
  }

  /** A login was refused, so whoever tries again must take care not to trip a lock-out. */
  public static UnreachableException refused(String cause, String advice) {
    return new UnreachableException(cause, advice, SOON, true);
  }

  /** Waiting would not help. */
  public static UnreachableException never(String cause) {
    return new UnreachableException(cause, "", null, false);
  }

  /** The host has refused, and waiting would not help. */
  public static UnreachableException denied(String cause) {
    return new UnreachableException(cause, "", null, true);
  }

  public static UnreachableException closed() {
    return never("the run's connections are closed");
  }

  /** The same, said of a hop on the way, such as "the bastion". */
  public UnreachableException at(String hop) {
    return new UnreachableException("at " + hop + ": " + reason(), advice, retryAfter, refusal);
  }

  /** Whether it was made by {@link #refused} or {@link #denied}. */
  public boolean isRefusal() {
    return refusal;
  }

  /** What went wrong, as a clause. */
  public String reason() {
    return String.valueOf(getMessage());
  }

  /** What to check if time runs out. */
  public String advice() {
    return advice;
  }

  /** When to try again; empty if waiting would not help. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
