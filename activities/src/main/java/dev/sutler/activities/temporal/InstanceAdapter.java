package dev.sutler.activities.temporal;

import static java.util.Objects.requireNonNull;

import dev.sutler.activities.lifecycle.BatchChanges;
import dev.sutler.activities.lifecycle.ProviderCalls;
import dev.sutler.activities.lifecycle.StepAttempt;
import dev.sutler.activities.session.Sessions;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.Attempted;
import dev.sutler.workflows.api.Batch;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.OperationRef;
import dev.sutler.workflows.api.Tally;
import java.util.List;

/** The activities of single instances. */
final class InstanceAdapter implements InstanceActivities {

  private record Probe(AttemptRef attempt) {}

  private final Sessions sessions;

  InstanceAdapter(Sessions sessions) {
    this.sessions = sessions;
  }

  @Override
  public List<InstanceWork> describe(Batch batch) {
    return Waiting.translating(() -> new BatchChanges(sessions.of(batch.runId())).describe(batch));
  }

  @Override
  public Tally changeAll(Batch batch) {
    return Waiting.forJob(
        sessions, batch.runId(), batch, session -> new BatchChanges(session).changeAll(batch));
  }

  @Override
  public void create(OperationRef operation) {
    callProvider(operation);
  }

  @Override
  public void update(OperationRef operation) {
    callProvider(operation);
  }

  @Override
  public void destroy(OperationRef operation) {
    callProvider(operation);
  }

  @Override
  public Attempted attempt(AttemptRef attempt) {
    AttemptRecord record =
        Waiting.forJob(
            sessions,
            attempt.operation().runId(),
            attempt,
            session -> new StepAttempt(session, attempt).run());
    if (!(record instanceof AttemptRecord.Ended ended)) {
      return Attempted.HOST_NOT_READY;
    }
    AttemptRecord.Failure failure = ended.failure();
    if (failure != null) {
      throw Waiting.permanent(failure.message(), STEP_FAILED, failure.verdict());
    }
    return requireNonNull(ended.passed());
  }

  @Override
  public void awaitHost(AttemptRef attempt) {
    Waiting.forJob(
        sessions,
        attempt.operation().runId(),
        new Probe(attempt),
        session -> {
          new StepAttempt(session, attempt).probeHost();
          return attempt;
        });
  }

  private void callProvider(OperationRef operation) {
    Waiting.forJob(
        sessions,
        operation.runId(),
        operation,
        session -> {
          new ProviderCalls(session, operation.operation()).call();
          return operation;
        });
  }
}
