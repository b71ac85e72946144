package dev.sutler.workflows;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.RetryDecision;
import dev.sutler.workflows.api.RunActivities;
import dev.sutler.workflows.api.RunEnd;
import io.temporal.api.enums.v1.TimeoutType;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.ChildWorkflowFailure;
import io.temporal.failure.TemporalFailure;
import io.temporal.failure.TimeoutFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads and makes the failures that pass between workflows, activities and callers. */
final class WorkflowFailures {

  private static final String RUN_FAILED = "RunFailed";
  private static final String INSTANCES_FAILED = "InstancesFailed";

  private WorkflowFailures() {}

  static boolean isCancellation(TemporalFailure failure) {
    return failure instanceof CanceledFailure || failure.getCause() instanceof CanceledFailure;
  }

  /** Whether no worker took the activity from its task queue in time. */
  static boolean isUnserved(ActivityFailure failure) {
    return failure.getCause() instanceof TimeoutFailure timeout
        && timeout.getTimeoutType() == TimeoutType.TIMEOUT_TYPE_SCHEDULE_TO_START;
  }

  /** The words of the code that failed, without Temporal's wrapping. */
  static String cause(TemporalFailure failure) {
    TemporalFailure innermost = failure;
    while (!(innermost instanceof ApplicationFailure)
        && innermost.getCause() instanceof TemporalFailure inner) {
      innermost = inner;
    }
    return innermost.getOriginalMessage();
  }

  /** What is to follow a failed attempt; empty if something other than the step failed. */
  static Optional<RetryDecision> verdict(ActivityFailure failure) {
    return failure.getCause() instanceof ApplicationFailure cause
            && InstanceActivities.STEP_FAILED.equals(cause.getType())
        ? Optional.of(cause.getDetails().get(RetryDecision.class))
        : Optional.empty();
  }

  static ApplicationFailure refusal(String reason) {
    return plain(ApplicationFailure.newNonRetryableFailure(reason, RunActivities.REFUSED));
  }

  /**
   * The failure of a run that did not complete: its cause as the message, its result as details.
   */
  static TemporalFailure of(RunEnd end) {
    if (end.result().status() == RunStatus.CANCELLED
        && CancellationScope.current().isCancelRequested()) {
      return new CanceledFailure("The run was cancelled.");
    }
    String message = requireNonNullElse(end.error(), "The run was " + end.result().status() + ".");
    return plain(ApplicationFailure.newNonRetryableFailure(message, RUN_FAILED, end.result()));
  }

  static ApplicationFailure ofSlice(String message, InstanceCounts counts) {
    return plain(ApplicationFailure.newNonRetryableFailure(message, INSTANCES_FAILED, counts));
  }

  /** The counts of a slice that has ended, also if it has ended in {@link #ofSlice}. */
  static InstanceCounts countsOf(Promise<InstanceCounts> slice) {
    try {
      return slice.get();
    } catch (ChildWorkflowFailure failure) {
      if (failure.getCause() instanceof ApplicationFailure cause
          && INSTANCES_FAILED.equals(cause.getType())) {
        return cause.getDetails().get(InstanceCounts.class);
      }
      throw failure;
    }
  }

  static <T> T despiteCancellation(Supplier<T> work) {
    List<T> result = new ArrayList<>();
    Workflow.newDetachedCancellationScope(() -> result.add(work.get())).run();
    return result.get(0);
  }

  /** These failures are expected outcomes, and a stack trace would only bury their message. */
  private static ApplicationFailure plain(ApplicationFailure failure) {
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }
}
