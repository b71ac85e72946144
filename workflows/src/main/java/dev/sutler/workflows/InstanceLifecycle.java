package dev.sutler.workflows;

import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.AttemptResult;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.OperationRef;
import dev.sutler.workflows.api.RetryDecision;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.TimerOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowSemaphore;
import java.time.Duration;

/** The way of one instance: create, then step by step; or hook by hook, then destroy. */
final class InstanceLifecycle {

  private final InstanceWork work;
  private final OperationRef operation;
  private final WorkflowSemaphore window;
  private final SliceDisplay display;

  /** The caller has taken a place in the window for this instance. */
  InstanceLifecycle(
      String runId, InstanceWork work, WorkflowSemaphore window, SliceDisplay display) {
    this.work = work;
    this.operation = new OperationRef(runId, work.operation(), work.address());
    this.window = window;
    this.display = display;
  }

  InstanceCounts run() {
    try {
      InstanceWork old = work.replaces();
      InstanceCounts destroyed =
          old == null
              ? InstanceCounts.NONE
              : new InstanceLifecycle(operation.runId(), old, window, display).change();
      return destroyed.failed() > 0 ? destroyed : destroyed.plus(change());
    } finally {
      window.release();
    }
  }

  private InstanceCounts change() {
    try {
      switch (work.kind()) {
        case CREATE -> {
          activities("create").create(operation);
          runSteps();
        }
        case PROVISION, REPAIR -> runSteps();
        case RERUN -> {
          runSteps();
          activities("record the update").update(operation);
        }
        case UPDATE -> activities("update").update(operation);
        case DESTROY -> {
          runSteps();
          activities("destroy").destroy(operation);
        }
      }
      display.show(work, work.kind() == InstanceWork.Kind.DESTROY ? "destroyed" : "ready");
      return InstanceCounts.ofOne(work.kind());
    } catch (ActivityFailure failure) {
      if (WorkflowFailures.isCancellation(failure)) {
        throw failure;
      }
      display.failed(work, WorkflowFailures.cause(failure));
      return InstanceCounts.ONE_FAILED;
    }
  }

  private void runSteps() {
    for (InstanceWork.StepOutline step : work.steps()) {
      runStep(step);
    }
  }

  private void runStep(InstanceWork.StepOutline step) {
    for (int attempt = 1; ; attempt++) {
      try {
        runAttempt(step, attempt);
        return;
      } catch (ActivityFailure failure) {
        RetryDecision verdict = WorkflowFailures.verdict(failure).orElseThrow(() -> failure);
        switch (verdict.next()) {
          case RETRY -> pause(verdict.delay(), name(step, attempt + 1));
          case CONTINUE -> {
            return;
          }
          case STOP -> throw failure;
        }
      }
    }
  }

  private void runAttempt(InstanceWork.StepOutline step, int number) {
    AttemptRef attempt = new AttemptRef(operation, step.number(), number);
    String name = name(step, number);
    while (activities(name + ": " + step.label()).attempt(attempt)
        == AttemptResult.HOST_NOT_READY) {
      await(() -> activities("wait for the host, before " + name).awaitHost(attempt));
    }
  }

  private void pause(Duration delay, String before) {
    String what = "pause before " + before;
    display.show(work, what);
    TimerOptions options =
        TimerOptions.newBuilder()
            .setSummary(ActivityCalls.summary(work.address() + " " + what))
            .build();
    await(() -> Workflow.newTimer(delay, options).get());
  }

  /** Waiting is not work, so unless the user set the parallelism, another may work meanwhile. */
  private void await(Runnable waiting) {
    if (work.keepsSlot()) {
      waiting.run();
      return;
    }

    window.release();
    try {
      waiting.run();
    } finally {
      window.acquire();
    }
  }

  private String name(InstanceWork.StepOutline step, int attempt) {
    String noun = work.kind() == InstanceWork.Kind.DESTROY ? "hook " : "step ";
    return noun + step.number() + (attempt == 1 ? "" : ", attempt " + attempt);
  }

  private InstanceActivities activities(String what) {
    display.show(work, what);
    return Workflow.newActivityStub(
        InstanceActivities.class,
        ActivityCalls.activity(Workflow.getInfo().getTaskQueue(), work.address() + " " + what));
  }
}
