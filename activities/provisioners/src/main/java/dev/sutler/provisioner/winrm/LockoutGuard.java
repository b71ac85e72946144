package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;

/**
 * Keeps an account from being locked out. Until the host has accepted it, one caller at a time may
 * try, and each refusal doubles the pause that all callers must keep. Recent Windows locks an
 * account at the tenth failure; this makes seven in five minutes, and the tenth after twenty.
 */
final class LockoutGuard {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(4);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(6);

  private final WinRmAccount account;
  private final LongSupplier nanoTime;
  private final ReentrantLock turn = new ReentrantLock();
  private boolean proven;
  private Duration pause = Duration.ZERO;
  private long refusedAt;

  LockoutGuard(WinRmAccount account, LongSupplier nanoTime) {
    this.account = account;
    this.nanoTime = nanoTime;
  }

  /** Sends a request that holds the credentials, unless they were refused too short a time ago. */
  WinRmResponse pass(WinRmHttpConnection.Work<WinRmResponse> request) throws IOException {
    if (!proven()) {
      try {
        turn.lockInterruptibly();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
      try {
        if (!proven()) {
          checkPause();
          return judge(request.run());
        }
      } finally {
        turn.unlock();
      }
    }
    return judge(request.run());
  }

  synchronized boolean proven() {
    return proven;
  }

  synchronized void checkPause() throws UnreachableException {
    Duration left = pause.minusNanos(nanoTime.getAsLong() - refusedAt);
    if (!pause.isZero() && left.toMillis() > 0) {
      throw FailureExplanations.refusedLogin(account, left);
    }
  }

  private synchronized WinRmResponse judge(WinRmResponse response) throws UnreachableException {
    if (response.unauthorized()) {
      proven = false;
      // Requests that were under way together count as one refusal.
      checkPause();
      Duration doubled = pause.isZero() ? FIRST_PAUSE : pause.multipliedBy(2);
      pause = doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
      refusedAt = nanoTime.getAsLong();
      throw FailureExplanations.refusedLogin(account, pause);
    }
    if (response.body().length > 0 && (response.status() == 200 || response.status() == 500)) {
      proven = true;
      pause = Duration.ZERO;
    }
    return response;
  }
}
