package dev.sutler.activities.temporal;

import dev.sutler.activities.output.Masker;
import dev.sutler.activities.run.Planning;
import dev.sutler.activities.run.RunQueue;
import dev.sutler.activities.session.Sessions;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.RunActivities;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.Submission;
import dev.sutler.workflows.api.Turn;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The activities of a run as a whole. */
final class RunAdapter implements RunActivities {

  private enum JobKey {
    PLAN,
    ASK,
    DECIDE
  }

  private final RunQueue queue;
  private final Sessions sessions;
  private final Ends ends;

  RunAdapter(RunQueue queue, Sessions sessions, Ends ends) {
    this.queue = queue;
    this.sessions = sessions;
    this.ends = ends;
  }

  @Override
  public Turn enqueue(Submission submission) {
    Optional<RunRecord> earlier = Waiting.translating(() -> queue.predecessor(submission));
    if (earlier.isPresent()) {
      // Temporal allows one open workflow per id, so if that run is open its workflow was ended for
      // it.
      return new Turn.Over(finish(submission.runId(), RunStatus.TERMINATED, null));
    }
    return Waiting.translating(() -> queue.enqueue(submission));
  }

  @Override
  public Turn takeTurn(String runId) {
    return Waiting.translating(() -> queue.takeTurn(runId));
  }

  @Override
  public PlanOutline plan(String runId) {
    return Waiting.forJob(sessions, runId, JobKey.PLAN, session -> new Planning(session).plan());
  }

  @Override
  public void askForApproval(String runId) {
    Waiting.forJob(
        sessions,
        runId,
        JobKey.ASK,
        session -> {
          new Planning(session).askForApproval();
          return runId;
        });
  }

  @Override
  public void recordDecision(String runId, boolean approved, Decision decision) {
    Waiting.forJob(
        sessions,
        runId,
        JobKey.DECIDE,
        session -> {
          new Planning(session).decide(approved, decision);
          return decision;
        });
  }

  @Override
  public RunEnd finish(String runId, RunStatus status, @Nullable String error) {
    return Waiting.on(Waiting.translating(() -> ends.close(runId, status, error)), new Masker());
  }
}
