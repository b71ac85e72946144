package dev.sutler.runtime.temporal;

import dev.sutler.base.masking.Masker;
import dev.sutler.runtime.access.PermitCheck;
import dev.sutler.runtime.document.BatchApproval;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.run.BatchAnswers;
import dev.sutler.runtime.run.RunPlanner;
import dev.sutler.runtime.run.RunQueue;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.unattended.UnattendedRun;
import dev.sutler.schemas.Command;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.AnswerActivities;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.QuickRunActivities;
import dev.sutler.workflows.api.RunActivities;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.SliceProgress;
import dev.sutler.workflows.api.Submission;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The activities of a run as a whole. */
final class RunActivitiesImpl implements RunActivities, QuickRunActivities, AnswerActivities {

  private enum JobKey {
    PLAN,
    ASK,
    DECIDE
  }

  private record BatchJob(JobKey step, BatchRef batch) {}

  private final Store store;
  private final RunQueue queue;
  private final Sessions sessions;
  private final RunFinisher finisher;

  RunActivitiesImpl(Store store, RunQueue queue, Sessions sessions, RunFinisher finisher) {
    this.store = store;
    this.queue = queue;
    this.sessions = sessions;
    this.finisher = finisher;
  }

  @Override
  public QueuePosition enqueue(Submission submission) {
    Optional<RunRecord> earlier = ActivityWaits.translating(() -> queue.predecessor(submission));
    if (earlier.isPresent()) {
      // Temporal allows one open workflow per id, so that run has lost its workflow.
      return new QueuePosition.Over(finish(submission.runId(), RunStatus.TERMINATED, null));
    }
    return ActivityWaits.translating(() -> queue.enqueue(submission));
  }

  @Override
  public QueuePosition takeTurn(String runId) {
    return ActivityWaits.translating(() -> queue.takeTurn(runId));
  }

  @Override
  public PlanOutline plan(String runId) {
    return ActivityWaits.forJob(sessions, runId, JobKey.PLAN, this::planIn);
  }

  @Override
  public @Nullable PlanOutline tryPlan(String runId) {
    return ActivityWaits.brieflyForJob(sessions, runId, JobKey.PLAN, this::planIn);
  }

  @Override
  public @Nullable SliceProgress tryAdvance(InstanceSlice slice) {
    boolean cancelling =
        ActivityWaits.translating(
            () ->
                store.lookUp(
                    tables ->
                        tables.documents().find(slice.runId(), Documents.CANCELLING).isPresent()));
    return cancelling ? null : new InstanceActivitiesImpl(sessions).advanceBriefly(slice);
  }

  private PlanOutline planIn(RunSession session) {
    PlanOutline outline = new RunPlanner(session).plan();
    if (new BatchAnswers(session).willAsk()) {
      // A run that nobody could approve is refused now, and not after its first batch.
      queue.imposeSeparateApprover(session.run().id());
    }
    return outline;
  }

  @Override
  public void askForApproval(String runId) {
    ActivityWaits.forJob(
        sessions,
        runId,
        JobKey.ASK,
        session -> {
          queue.imposeSeparateApprover(runId);
          new RunPlanner(session).askForApproval();
          sessions.dropWhileAwaitingApproval(session);
          return runId;
        });
  }

  /** Needs no session, so any worker can run it. */
  @Override
  public void checkPermit(String runId, boolean approved, Decision decision, String answerId) {
    Command.Verb verb = approved ? Command.Verb.APPROVE : Command.Verb.REJECT;
    ActivityWaits.translating(
        () -> {
          if (approved) {
            // The setting may have come since the run began to wait.
            queue.imposeSeparateApprover(runId);
          }
          return store.write(
              tables -> {
                PermitCheck check = new PermitCheck(tables);
                check.beforeSteering(tables.runs().get(runId), verb, decision);
                check.bindAnswer(runId, answerId, decision);
                return runId;
              });
        });
  }

  @Override
  public void recordDecision(String runId, boolean approved, Decision decision) {
    ActivityWaits.forJob(
        sessions,
        runId,
        JobKey.DECIDE,
        session -> {
          new RunPlanner(session).decide(approved, decision);
          return decision;
        });
  }

  @Override
  public void askForBatch(BatchRef batch) {
    ActivityWaits.forJob(
        sessions,
        batch.runId(),
        new BatchJob(JobKey.ASK, batch),
        session -> {
          queue.imposeSeparateApprover(batch.runId());
          new BatchAnswers(session).ask(batch);
          return batch;
        });
  }

  @Override
  public void recordBatchDecision(BatchRef batch, boolean approved, Decision decision) {
    ActivityWaits.forJob(
        sessions,
        batch.runId(),
        new BatchJob(JobKey.DECIDE, batch),
        session -> {
          new BatchAnswers(session).record(batch, approved, decision);
          return batch;
        });
  }

  @Override
  public RunEnd finish(String runId, RunStatus status, @Nullable String error) {
    return ActivityWaits.on(close(runId, status, error), new Masker());
  }

  @Override
  public @Nullable RunEnd tryFinish(String runId, RunStatus status, @Nullable String error) {
    return ActivityWaits.brieflyOn(close(runId, status, error), new Masker());
  }

  private Future<RunEnd> close(String runId, RunStatus status, @Nullable String error) {
    return ActivityWaits.translating(
        () ->
            whyDropped(runId, status)
                .map(reason -> finisher.close(runId, RunStatus.CANCELLED, reason))
                .orElseGet(() -> finisher.close(runId, status, causeOf(runId, status, error))));
  }

  /** A run that Sutler started and no longer wants has not failed. */
  private Optional<String> whyDropped(String runId, RunStatus status) {
    return status.completed()
        ? Optional.empty()
        : store.read(
            tables ->
                tables
                    .runs()
                    .findOpen(runId)
                    .filter(run -> run.phase() != Phase.APPLYING)
                    .flatMap(run -> UnattendedRun.of(tables, run))
                    .flatMap(UnattendedRun::whyDropped));
  }

  /** A workflow is not told who cancels it, and does not say who rejected a batch. */
  private @Nullable String causeOf(String runId, RunStatus status, @Nullable String error) {
    if (status == RunStatus.FAILED && error == null) {
      return store
          .read(tables -> tables.documents().find(runId, Documents.LATEST_APPROVAL))
          .filter(BatchApproval::rejected)
          .map(BatchApproval::describe)
          .orElse(null);
    }
    if (status != RunStatus.CANCELLED || error != null) {
      return error;
    }
    return store
        .read(tables -> tables.documents().find(runId, Documents.CANCELLED_BY))
        .map("Cancelled by %s."::formatted)
        .orElse(null);
  }
}
