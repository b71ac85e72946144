package dev.sutler.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.RunActivities;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.Turn;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The life of a run: queue, plan, approval, changes, end. */
public abstract class Run implements RunWorkflow {

  /** A signal wakes a queued run. This is only for the case that the signal never came. */
  private static final Duration LOOK_AGAIN = Duration.ofHours(6);

  private final RunKind kind;
  private final String runId = Workflow.getInfo().getWorkflowId();
  private final RunDisplay display = new RunDisplay();
  private final ApprovalGate gate = new ApprovalGate();
  private final Admission admission = new Admission();
  private String taskQueue = Workflow.getInfo().getTaskQueue();
  private boolean nudged;

  Run(RunKind kind) {
    this.kind = kind;
  }

  final RunResult live(@Nullable JsonNode json, @Nullable Walk resumed) {
    RunRequest request = admission.read(json, resumed != null);
    display.begin(request);
    if (resumed != null) {
      admission.admitted();
      taskQueue = resumed.taskQueue();
      return toItsEnd(() -> change(request, resumed));
    }
    Turn turn = admission.enqueue(kind, request);
    if (turn instanceof Turn.Over earlier) {
      return conclude(earlier.end());
    }
    return toItsEnd(() -> planAndChange(request, turn));
  }

  private RunStatus planAndChange(RunRequest request, Turn turn) {
    taskQueue = awaitTurn(turn);
    display.planning();
    PlanOutline plan = runs("Plan").plan(runId);
    display.planned(plan);
    if (kind == RunKind.PLAN) {
      return RunStatus.SUCCEEDED;
    }
    if (plan.needsApproval() && !approved(plan)) {
      return RunStatus.REJECTED;
    }
    return change(request, Walk.beginning(taskQueue, plan));
  }

  private String awaitTurn(Turn first) {
    Turn turn = first;
    while (turn instanceof Turn.Behind behind) {
      display.waitingBehind(behind.runId());
      Calls.await(LOOK_AGAIN, "Waiting for the run " + behind.runId(), () -> nudged);
      nudged = false;
      turn = runs("Take the stack's lock").takeTurn(runId);
    }
    return turn instanceof Turn.Granted granted ? granted.taskQueue() : taskQueue;
  }

  private boolean approved(PlanOutline plan) {
    display.awaitingApproval();
    ApprovalGate.Answer answer =
        gate.await(plan.digest(), () -> runs("Ask for approval").askForApproval(runId));
    runs(answer.approved() ? "Record the approval" : "Record the rejection")
        .recordDecision(runId, answer.approved(), answer.decision());
    return answer.approved();
  }

  private RunStatus change(RunRequest request, Walk from) {
    GraphWalk walk = new GraphWalk(runId, request.stack(), from, display);
    if (!walk.proceed()) {
      Workflow.await(Workflow::isEveryHandlerFinished);
      Workflow.continueAsNew(request, walk.position());
    }
    return walk.position().failed().isEmpty() ? RunStatus.SUCCEEDED : RunStatus.FAILED;
  }

  /** However the work ends, the run is closed in the store and the lock released. */
  private RunResult toItsEnd(Supplier<RunStatus> work) {
    RunEnd end;
    try {
      end = finish(work.get(), null);
    } catch (TemporalFailure failure) {
      boolean cancelled = Failures.isCancellation(failure);
      end =
          cancelled
              ? finish(RunStatus.CANCELLED, null)
              : finish(RunStatus.FAILED, Failures.cause(failure));
    }
    return conclude(end);
  }

  private RunEnd finish(RunStatus status, @Nullable String error) {
    return Failures.despiteCancellation(
        () -> runs("Close the run and release the lock").finish(runId, status, error));
  }

  private RunResult conclude(RunEnd end) {
    display.ended(end);
    Workflow.await(Workflow::isEveryHandlerFinished);
    if (end.result().status().completed()) {
      return end.result();
    }
    throw Failures.of(end);
  }

  private RunActivities runs(String summary) {
    return Workflow.newActivityStub(RunActivities.class, Calls.activity(taskQueue, summary));
  }

  @Override
  public final RunProgress status() {
    return display.progress();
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
  public final void queued(@Nullable JsonNode request) {
    admission.awaitOutcome(request);
  }

  @Override
  public final void turn() {
    nudged = true;
  }

  /** The {@code Apply} workflow. */
  public static final class Applying extends Run implements RunWorkflow.Apply {
    public Applying() {
      super(RunKind.APPLY);
    }

    @Override
    public RunResult run(@Nullable JsonNode request, @Nullable Walk resumed) {
      return live(request, resumed);
    }
  }

  /** The {@code Destroy} workflow. */
  public static final class Destroying extends Run implements RunWorkflow.Destroy {
    public Destroying() {
      super(RunKind.DESTROY);
    }

    @Override
    public RunResult run(@Nullable JsonNode request, @Nullable Walk resumed) {
      return live(request, resumed);
    }
  }

  /** The {@code Plan} workflow. */
  public static final class Planning extends Run implements RunWorkflow.Plan {
    public Planning() {
      super(RunKind.PLAN);
    }

    @Override
    public RunResult run(@Nullable JsonNode request) {
      return live(request, null);
    }
  }
}
