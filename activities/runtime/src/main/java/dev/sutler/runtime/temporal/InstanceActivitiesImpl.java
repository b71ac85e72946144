package dev.sutler.runtime.temporal;

import static java.util.Objects.requireNonNull;

import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.lifecycle.ProviderCalls;
import dev.sutler.runtime.lifecycle.SliceChanges;
import dev.sutler.runtime.lifecycle.StepAttempt;
import dev.sutler.runtime.run.BatchAnswers;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.AttemptResult;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.OperationRef;
import java.util.List;
import java.util.stream.IntStream;

/** The activities of single instances. */
final class InstanceActivitiesImpl implements InstanceActivities {

  private record Probe(AttemptRef attempt) {}

  private record Description(InstanceSlice slice) {}

  private final Sessions sessions;

  InstanceActivitiesImpl(Sessions sessions) {
    this.sessions = sessions;
  }

  @Override
  public List<InstanceWork> describe(InstanceSlice slice) {
    return ActivityWaits.forJob(
        sessions,
        slice.runId(),
        new Description(slice),
        session -> new SliceChanges(session).describe(slice));
  }

  @Override
  public InstanceCounts changeAll(InstanceSlice slice) {
    return ActivityWaits.forJob(
        sessions,
        slice.runId(),
        slice,
        session -> {
          IntStream.range(slice.first(), slice.first() + slice.size())
              .forEach(new BatchAnswers(session)::requireApproved);
          return new SliceChanges(session).changeAll(slice);
        });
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
  public AttemptResult attempt(AttemptRef attempt) {
    AttemptRecord record =
        forOperation(
            attempt.operation(), attempt, session -> new StepAttempt(session, attempt).run());
    if (!(record instanceof AttemptRecord.Ended ended)) {
      return AttemptResult.HOST_NOT_READY;
    }
    AttemptRecord.Failure failure = ended.failure();
    if (failure != null) {
      throw ActivityWaits.nonRetryable(failure.message(), STEP_FAILED, failure.verdict());
    }
    return requireNonNull(ended.passed());
  }

  @Override
  public void awaitHost(AttemptRef attempt) {
    forOperation(
        attempt.operation(),
        new Probe(attempt),
        session -> {
          new StepAttempt(session, attempt).probeHost();
          return attempt;
        });
  }

  private void callProvider(OperationRef operation) {
    forOperation(
        operation,
        operation,
        session -> {
          new ProviderCalls(session, operation.operation()).call();
          return operation;
        });
  }

  private <T> T forOperation(OperationRef ref, Object key, ActivityWaits.SessionWork<T> work) {
    return ActivityWaits.forJob(
        sessions,
        ref.runId(),
        key,
        session -> {
          new BatchAnswers(session).requireApproved(ref.operation());
          return session.slots().freeingOnFailure(ref.operation(), () -> work.in(session));
        });
  }
}
