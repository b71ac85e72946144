package dev.sutler.runtime.session;

import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** A fair semaphore with two queues, of which the second is served only if the first is empty. */
final class FreeSlots {
  private final ReentrantLock lock = new ReentrantLock(true);
  private final Condition first = lock.newCondition();
  private final Condition second = lock.newCondition();
  private int free;
  private int inFirst;

  FreeSlots(int size) {
    this.free = size;
  }

  /** False if no slot came free in time. */
  boolean tryAcquire(Duration limit) throws InterruptedException {
    lock.lock();
    inFirst++;
    try {
      for (long left = limit.toNanos(); free <= 0; left = first.awaitNanos(left)) {
        if (left <= 0) {
          return false;
        }
      }
      free--;
      return true;
    } finally {
      inFirst--;
      wakeNextAndUnlock();
    }
  }

  /** Takes a slot that nobody in {@link #tryAcquire} wants. */
  void acquireSpare() throws InterruptedException {
    lock.lock();
    try {
      while (free <= 0 || inFirst > 0) {
        second.await();
      }
      free--;
    } finally {
      wakeNextAndUnlock();
    }
  }

  /** Takes a slot even if none is free. */
  void overdraw() {
    add(-1);
  }

  void release() {
    add(1);
  }

  private void add(int slots) {
    lock.lock();
    try {
      free += slots;
    } finally {
      wakeNextAndUnlock();
    }
  }

  private void wakeNextAndUnlock() {
    if (free > 0) {
      (inFirst > 0 ? first : second).signal();
    }
    lock.unlock();
  }
}
