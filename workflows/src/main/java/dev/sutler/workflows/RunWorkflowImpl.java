package dev.sutler.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.DriftActivities;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.QuickRunActivities;
import dev.sutler.workflows.api.RunActivities;
import dev.sutler.workflows.api.RunEnd;
import io.temporal.activity.ActivityOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The workflow of a run: queue, plan, approval, changes, end. */
public abstract class RunWorkflowImpl implements RunWorkflow {

  /** A signal wakes a queued run. This is only for the case that the signal never came. */
  private static final Duration QUEUE_POLL_INTERVAL = Duration.ofHours(6);

  private final RunKind kind;
  private final String runId = Workflow.getInfo().getWorkflowId();
  private final RunDisplay display = new RunDisplay();
  private final ApprovalGate gate = new ApprovalGate();
  private final QueueAdmission admission = new QueueAdmission();
  private String taskQueue = Workflow.getInfo().getTaskQueue();
  private @Nullable BatchApprovals approvals;
  private boolean turnSignalled;

  RunWorkflowImpl(RunKind kind) {
    this.kind = kind;
  }

  final RunResult execute(@Nullable JsonNode json, @Nullable WalkProgress resumed) {
    RunRequest request = admission.read(json, resumed != null);
    display.begin(request);
    if (!QuickTries.areEnabled()) {
      display.publish();
    }
    if (resumed != null) {
      admission.admitted();
      taskQueue = resumed.taskQueue();
      return closingAfter(() -> change(request, resumed));
    }
    QueuePosition turn = admission.enqueue(kind, request, display);
    if (turn instanceof QueuePosition.Over earlier) {
      return conclude(earlier.end());
    }
    return closingAfter(() -> kind == RunKind.DRIFT ? check(turn) : planAndChange(request, turn));
  }

  private RunStatus check(QueuePosition turn) {
    taskQueue = awaitTurn(turn);
    display.checking();
    display.checked(
        Workflow.newActivityStub(
                DriftActivities.class, ActivityCalls.activity(taskQueue, "Check for drift"))
            .checkForDrift(runId));
    return RunStatus.SUCCEEDED;
  }

  private RunStatus planAndChange(RunRequest request, QueuePosition turn) {
    taskQueue = awaitTurn(turn);
    PlanOutline plan = plan();
    display.planned(plan);
    if (kind == RunKind.PLAN) {
      return RunStatus.SUCCEEDED;
    }
    if (plan.needsApproval() && !approved(plan)) {
      return RunStatus.REJECTED;
    }
    return change(request, WalkProgress.beginning(taskQueue, plan));
  }

  private PlanOutline plan() {
    display.planning();
    Optional<PlanOutline> made =
        CancellationScope.current().isCancelRequested()
            ? Optional.empty()
            : QuickTries.of(QuickRunActivities.class, "Plan", runs -> runs.tryPlan(runId));
    return made.orElseGet(
        () -> {
          display.publish();
          return runs("Plan").plan(runId);
        });
  }

  private String awaitTurn(QueuePosition first) {
    QueuePosition turn = first;
    while (turn instanceof QueuePosition.Behind behind) {
      display.waitingBehind(behind.runId());
      ActivityCalls.await(
          QUEUE_POLL_INTERVAL, "Waiting for the run " + behind.runId(), () -> turnSignalled);
      turnSignalled = false;
      turn = runs("Take the stack's lock").takeTurn(runId);
    }
    return turn instanceof QueuePosition.Granted granted ? granted.taskQueue() : taskQueue;
  }

  private boolean approved(PlanOutline plan) {
    display.awaitingApproval();
    ApprovalGate.Answer answer =
        gate.await(plan.digest(), () -> runs("Ask for approval").askForApproval(runId));
    runs(answer.approved() ? "Record the approval" : "Record the rejection")
        .recordDecision(runId, answer.approved(), answer.decision());
    return answer.approved();
  }

  private RunStatus change(RunRequest request, WalkProgress from) {
    approvals = new BatchApprovals(runId, taskQueue, gate);
    GraphWalk walk = new GraphWalk(runId, request.stack(), from, display, approvals);
    if (!walk.proceed()) {
      Workflow.await(Workflow::isEveryHandlerFinished);
      Workflow.continueAsNew(request, walk.position());
    }
    return walk.position().failed().isEmpty() ? RunStatus.SUCCEEDED : RunStatus.FAILED;
  }

  /** However the work ends, the run is closed in the store and the lock released. */
  private RunResult closingAfter(Supplier<RunStatus> work) {
    RunEnd end;
    try {
      end = finish(work.get(), null);
    } catch (TemporalFailure failure) {
      boolean cancelled = WorkflowFailures.isCancellation(failure);
      end =
          cancelled
              ? finish(RunStatus.CANCELLED, null)
              : finish(RunStatus.FAILED, WorkflowFailures.cause(failure));
    }
    return conclude(end);
  }

  /**
   * A worker's own task queue is taken over only while the store has an open run on it. If the end
   * was committed and its answer lost, nobody may serve that queue again, so any worker is asked.
   */
  private RunEnd finish(RunStatus status, @Nullable String error) {
    String summary = "Close the run and release the lock";
    Optional<RunEnd> closed =
        WorkflowFailures.despiteCancellation(
            () ->
                QuickTries.of(
                    QuickRunActivities.class,
                    summary,
                    runs -> runs.tryFinish(runId, status, error)));
    if (closed.isPresent()) {
      return closed.get();
    }
    display.publish();
    String common = Workflow.getInfo().getTaskQueue();
    if (!taskQueue.equals(common)) {
      try {
        return finish(ActivityCalls.ifServed(taskQueue, summary), status, error);
      } catch (ActivityFailure failure) {
        if (!WorkflowFailures.isUnserved(failure)) {
          throw failure;
        }
      }
    }
    return finish(ActivityCalls.activity(common, summary), status, error);
  }

  private RunEnd finish(ActivityOptions options, RunStatus status, @Nullable String error) {
    return WorkflowFailures.despiteCancellation(
        () -> Workflow.newActivityStub(RunActivities.class, options).finish(runId, status, error));
  }

  private RunResult conclude(RunEnd end) {
    display.ended(end);
    Workflow.await(Workflow::isEveryHandlerFinished);
    if (end.result().status().completed()) {
      return end.result();
    }
    throw WorkflowFailures.of(end);
  }

  private RunActivities runs(String summary) {
    return Workflow.newActivityStub(
        RunActivities.class, ActivityCalls.activity(taskQueue, summary));
  }

  @Override
  public final RunProgress status() {
    return approvals == null ? display.progress() : approvals.shownIn(display.progress());
  }

  @Override
  public final void approve(@Nullable JsonNode decision) {
    gate.answer(true, decision);
  }

  @Override
  public final void checkApproval(@Nullable JsonNode decision) {
    gate.check(decision);
  }

  @Override
  public final void reject(@Nullable JsonNode decision) {
    gate.answer(false, decision);
  }

  @Override
  public final void checkRejection(@Nullable JsonNode decision) {
    gate.check(decision);
  }

  @Override
  public final void queued(@Nullable JsonNode request, @Nullable JsonNode type) {
    admission.awaitOutcome(request, type);
  }

  @Override
  public final void turn() {
    turnSignalled = true;
  }

  /** The {@code Apply} workflow. */
  public static final class ApplyImpl extends RunWorkflowImpl implements RunWorkflow.Apply {
    public ApplyImpl() {
      super(RunKind.APPLY);
    }

    @Override
    public RunResult run(@Nullable JsonNode request, @Nullable WalkProgress resumed) {
      return execute(request, resumed);
    }
  }

  /** The {@code Destroy} workflow. */
  public static final class DestroyImpl extends RunWorkflowImpl implements RunWorkflow.Destroy {
    public DestroyImpl() {
      super(RunKind.DESTROY);
    }

    @Override
    public RunResult run(@Nullable JsonNode request, @Nullable WalkProgress resumed) {
      return execute(request, resumed);
    }
  }

  /** The {@code Plan} workflow. */
  public static final class PlanImpl extends RunWorkflowImpl implements RunWorkflow.Plan {
    public PlanImpl() {
      super(RunKind.PLAN);
    }

    @Override
    public RunResult run(@Nullable JsonNode request) {
      return execute(request, null);
    }
  }

  /** The {@code Drift} workflow. */
  public static final class DriftImpl extends RunWorkflowImpl implements RunWorkflow.Drift {
    public DriftImpl() {
      super(RunKind.DRIFT);
    }

    @Override
    public RunResult run(@Nullable JsonNode request) {
      return execute(request, null);
    }
  }
}
