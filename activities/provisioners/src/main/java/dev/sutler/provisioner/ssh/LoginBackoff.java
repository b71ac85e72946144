package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.transport.UnreachableException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spaces out the logins of one account once they are refused. A new machine may still be getting
 * its key, but haste would trip a lock-out, and so would many instances that each try by
 * themselves.
 */
final class LoginBackoff {
  private final Duration shortest;
  private final Duration longest;
  private @Nullable UnreachableException last;
  private Duration pause = Duration.ZERO;
  private long refusedAt;

  /** Wrong passwords lock accounts, while wrong keys are at most slowed down. */
  LoginBackoff(boolean password) {
    this.shortest = Duration.ofSeconds(password ? 4 : 2);
    this.longest = Duration.ofSeconds(password ? 60 : 8);
  }

  /** Repeats the last refusal until its pause is over. */
  synchronized void checkPause() throws UnreachableException {
    Duration left = pause.minusNanos(System.nanoTime() - refusedAt);
    if (last != null && left.toMillis() > 0) {
      throw UnreachableException.notYet(last.reason(), last.advice(), left);
    }
  }

  /** Doubles the pause, as far as that leaves the connection's timeout a few tries. */
  synchronized UnreachableException note(UnreachableException refusal, Duration timeout) {
    Duration doubled =
        Collections.min(List.of(pause.multipliedBy(2), longest, timeout.dividedBy(4)));
    pause = Collections.max(List.of(doubled, shortest));
    refusedAt = System.nanoTime();
    last = refusal;
    return UnreachableException.notYet(refusal.reason(), refusal.advice(), pause);
  }

  synchronized void clear() {
    last = null;
    pause = Duration.ZERO;
  }
}
