package dev.sutler.workflows;

import io.temporal.activity.ActivityOptions;
import io.temporal.activity.LocalActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.CompletablePromise;
import io.temporal.workflow.Promise;
import io.temporal.workflow.TimerOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The timeouts and retries of activities, and the timers of waits. */
final class ActivityCalls {

  /**
   * A step sets its own time limit and a provider takes as long as it takes, so this is no limit in
   * practice. A dead worker is noticed by its silence.
   */
  private static final Duration START_TO_CLOSE_TIMEOUT = Duration.ofDays(365);

  private static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(8);

  private static final Duration SCHEDULE_TO_START_TIMEOUT = Duration.ofSeconds(3);

  /** Temporal refuses a summary past 400 bytes, and an address may be of any length. */
  private static final int LONGEST_SUMMARY = 300;

  /**
   * Only outages are retried, of a worker or of the store, and for as long as they last: they delay
   * work and lose none. Every other failure is marked as final by the activity.
   */
  private static final RetryOptions THROUGH_OUTAGES =
      RetryOptions.newBuilder()
          .setInitialInterval(Duration.ofMillis(500))
          .setMaximumInterval(Duration.ofSeconds(3))
          .build();

  private ActivityCalls() {}

  static ActivityOptions activity(String taskQueue, String summary) {
    return ActivityOptions.newBuilder()
        .setTaskQueue(taskQueue)
        .setSummary(summary(summary))
        .setStartToCloseTimeout(START_TO_CLOSE_TIMEOUT)
        .setHeartbeatTimeout(HEARTBEAT_TIMEOUT)
        .setRetryOptions(THROUGH_OUTAGES)
        .build();
  }

  /** Like {@link #activity}, but it fails if no worker takes one of its tries from the queue. */
  static ActivityOptions ifServed(String taskQueue, String summary) {
    return ActivityOptions.newBuilder(activity(taskQueue, summary))
        .setScheduleToStartTimeout(SCHEDULE_TO_START_TIMEOUT)
        .build();
  }

  /** For a quick read, which is not worth a round trip through a task queue. */
  static LocalActivityOptions local(String summary) {
    return LocalActivityOptions.newBuilder()
        .setSummary(summary(summary))
        .setStartToCloseTimeout(Duration.ofMinutes(2))
        .setRetryOptions(THROUGH_OUTAGES)
        .build();
  }

  /**
   * Waits for the condition, or until the limit. The timer of {@code Workflow.await} would have no
   * name in the Temporal UI, and would be shown as running long after the wait.
   */
  static void await(Duration limit, String summary, BooleanSupplier condition) {
    TimerOptions options = TimerOptions.newBuilder().setSummary(summary(summary)).build();
    CompletablePromise<Void> expired = Workflow.newPromise();
    CancellationScope timer =
        Workflow.newCancellationScope(
            () -> {
              Promise<Boolean> unused =
                  Workflow.newTimer(limit, options)
                      .handle((fired, cancelled) -> expired.complete(null));
            });
    timer.run();
    Workflow.await(() -> condition.getAsBoolean() || expired.isCompleted());
    CancellationScope.throwCanceled();
    timer.cancel();
  }

  /** The text, shortened if its JSON could pass the limit. */
  static String summary(String text) {
    int bytes = 0;
    for (int end = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      char next = text.charAt(end);
      bytes += next == '"' || next == '\\' ? 2 : next >= ' ' && next <= '~' ? 1 : 12;
      if (bytes > LONGEST_SUMMARY) {
        return text.substring(0, end) + "...";
      }
    }
    return text;
  }
}
