package dev.sutler.runtime.session;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.schemas.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns the failure to fetch again what a run was planned with into a delay. It could be had once,
 * and its absence says nothing of the hosts that the run has begun on.
 */
public final class OutageDelays {

  /** Each of a run's instances asks, and a server that is coming back is spared most of that. */
  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(3);

  /** Nothing has been changed yet, so the run can fail without harm. */
  private static final Duration BEFORE_CHANGES = Duration.ofHours(1);

  private final FencedRunWriter writer;
  private volatile @Nullable Instant deadline;
  private volatile @Nullable Wait last;

  private record Wait(String what, String message, Instant since, Instant nextTry) {}

  OutageDelays(FencedRunWriter writer) {
    this.writer = writer;
  }

  /** For a run that is closing, and so can no longer be cancelled. */
  public void waitAtMost(Duration limit) {
    if (deadline == null) {
      deadline = Instant.now().plus(limit);
    }
  }

  /** Throws {@link RetryableException} if a try has only just failed. */
  void refuseIfTooSoon() {
    Wait wait = last;
    if (wait != null && Instant.now().isBefore(wait.nextTry()) && !isPast(deadline)) {
      throw new RetryableException(wait.message());
    }
  }

  /**
   * What is fetched. A run that has no plan yet fails as it does.
   *
   * @throws RetryableException if it is to be waited for, which the run's log then says
   */
  <T> T fetch(String what, Supplier<T> fetching) {
    try {
      return fetching.get();
    } catch (NonRetryableException | DiagnosticsException e) {
      Wait before = last;
      boolean known = before != null && before.what().equals(what);
      Instant since = before != null && known ? before.since() : Instant.now();
      if (!isWaitedFor(since)) {
        throw e;
      }
      String message =
          "Waiting for %s. The run goes on by itself, unless it is cancelled. %s"
              .formatted(what, e.getMessage());
      if (!known) {
        writer.write(transaction -> transaction.progress(null, message));
      }
      last = new Wait(what, message, since, Instant.now().plus(BETWEEN_TRIES));
      throw new RetryableException(message);
    }
  }

  /** Like {@link #fetch}, for what is put on the disk. */
  void restore(String what, Runnable fetching) {
    fetch(
        what,
        () -> {
          fetching.run();
          return what;
        });
  }

  private boolean isWaitedFor(Instant since) {
    Phase phase = writer.phase();
    return !isPast(deadline)
        && (phase == Phase.APPLYING
            || (phase == Phase.AWAITING_APPROVAL && !isPast(since.plus(BEFORE_CHANGES))));
  }

  private static boolean isPast(@Nullable Instant time) {
    return time != null && !Instant.now().isBefore(time);
  }
}
