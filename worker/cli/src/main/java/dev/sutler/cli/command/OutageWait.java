package dev.sutler.cli.command;

import dev.sutler.cli.terminal.Terminal;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.server.remote.RemoteServices;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * How long one call waits for the worker at SUTLER_URL. A run's follower waits for good, by calling
 * again.
 */
final class OutageWait implements RemoteServices.OutagePolicy {
  /** An address that has never answered is more likely wrong than restarting. */
  private static final Duration AT_FIRST = Duration.ofSeconds(10);

  private static final Duration ONCE_REACHED = Duration.ofMinutes(2);
  private static final Duration IN_SILENCE = Duration.ofSeconds(2);
  private static final long SHORTEST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private final Terminal terminal;
  private final AtomicBoolean said = new AtomicBoolean();
  private volatile boolean reached;
  private volatile boolean givenUp;

  OutageWait(Terminal terminal) {
    this.terminal = terminal;
  }

  void workerHasAnswered() {
    reached = true;
  }

  void giveUp() {
    givenUp = true;
  }

  @Override
  public void pauseOrThrow(ServiceException failure, Duration waited) {
    if (givenUp || waited.compareTo(reached ? ONCE_REACHED : AT_FIRST) > 0) {
      throw failure;
    }
    if (waited.compareTo(IN_SILENCE) > 0 && !said.getAndSet(true)) {
      terminal.notice(failure.getMessage() + " Waiting for it.");
    }
    Pause.of(
        Duration.ofMillis(
            Math.min(LONGEST_PAUSE_MILLIS, SHORTEST_PAUSE_MILLIS + waited.toMillis() / 2)));
  }
}
