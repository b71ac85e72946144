package dev.sutler.workflows;

import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.Attempted;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.OperationRef;
import dev.sutler.workflows.api.Tally;
import dev.sutler.workflows.api.Verdict;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.TimerOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowSemaphore;
import java.time.Duration;

/** The way of one instance: create, then step by step; or hook by hook, then destroy. */
final class InstanceLifecycle {

  private final InstanceWork work;
  private final OperationRef operation;
  private final WorkflowSemaphore slots;
  private final BatchDisplay display;

  /** The caller has taken one of the slots for this instance. */
  InstanceLifecycle(
      String runId, InstanceWork work, WorkflowSemaphore slots, BatchDisplay display) {
    this.work = work;
    this.operation = new OperationRef(runId, work.operation(), work.address());
    this.slots = slots;
    this.display = display;
  }

  Tally live() {
    try {
      switch (work.kind()) {
        case CREATE -> {
          doing("create").create(operation);
          runSteps();
        }
        case PROVISION, REPAIR -> runSteps();
        case UPDATE -> doing("update").update(operation);
        case DESTROY -> {
          runSteps();
          doing("destroy").destroy(operation);
        }
      }
      display.show(work, work.kind() == InstanceWork.Kind.DESTROY ? "destroyed" : "ready");
      return Tally.ofOne(work.kind());
    } catch (ActivityFailure failure) {
      if (Failures.isCancellation(failure)) {
        throw failure;
      }
      display.failed(work, Failures.cause(failure));
      return Tally.ONE_FAILED;
    } finally {
      slots.release();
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
        Verdict verdict = Failures.verdict(failure).orElseThrow(() -> failure);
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
    while (doing(name + ": " + step.label()).attempt(attempt) == Attempted.HOST_NOT_READY) {
      withoutSlot(() -> doing("wait for the host, before " + name).awaitHost(attempt));
    }
  }

  private void pause(Duration delay, String before) {
    String what = "pause before " + before;
    display.show(work, what);
    TimerOptions options =
        TimerOptions.newBuilder().setSummary(Calls.summary(work.address() + " " + what)).build();
    withoutSlot(() -> Workflow.newTimer(delay, options).get());
  }

  /** Waiting is not work, so another instance may work meanwhile. */
  private void withoutSlot(Runnable waiting) {
    slots.release();
    try {
      waiting.run();
    } finally {
      slots.acquire();
    }
  }

  private String name(InstanceWork.StepOutline step, int attempt) {
    String noun = work.kind() == InstanceWork.Kind.DESTROY ? "hook " : "step ";
    return noun + step.number() + (attempt == 1 ? "" : ", attempt " + attempt);
  }

  private InstanceActivities doing(String what) {
    display.show(work, what);
    return Workflow.newActivityStub(
        InstanceActivities.class,
        Calls.activity(Workflow.getInfo().getTaskQueue(), work.address() + " " + what));
  }
}
