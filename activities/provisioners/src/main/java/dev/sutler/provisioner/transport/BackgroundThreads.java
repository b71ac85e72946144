package dev.sutler.provisioner.transport;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for blocking reads and for clearing up. They never keep the process alive. */
public final class BackgroundThreads {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(BackgroundThreads::daemon);
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, BackgroundThreads::daemon);

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private BackgroundThreads() {}

  /** Starts a task that may block. */
  public static void run(Runnable task) {
    THREADS.execute(task);
  }

  /** Starts a task that may block; cancelling the result interrupts it. */
  public static <T> Future<T> call(Callable<T> task) {
    return THREADS.submit(task);
  }

  /** Starts a task after a delay, and returns what calls it off. */
  public static Runnable after(Duration delay, Runnable task) {
    Future<?> timer = TIMER.schedule(() -> run(task), delay.toMillis(), TimeUnit.MILLISECONDS);
    return () -> timer.cancel(false);
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "sutler-provision");
    thread.setDaemon(true);
    return thread;
  }
}
