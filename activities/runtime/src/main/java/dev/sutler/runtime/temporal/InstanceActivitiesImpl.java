package dev.sutler.runtime.temporal;

import static java.util.Objects.requireNonNull;

import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.lifecycle.GroupChanges;
import dev.sutler.runtime.lifecycle.ProviderCalls;
import dev.sutler.runtime.lifecycle.SignalWait;
import dev.sutler.runtime.lifecycle.SliceChanges;
import dev.sutler.runtime.lifecycle.SliceJob;
import dev.sutler.runtime.lifecycle.StepAttempt;
import dev.sutler.runtime.run.BatchAnswers;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.AttemptResult;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.OperationRef;
import dev.sutler.workflows.api.SignalCheck;
import dev.sutler.workflows.api.SliceGroup;
import dev.sutler.workflows.api.SliceProgress;
import io.temporal.activity.Activity;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The activities of single instances. */
final class InstanceActivitiesImpl implements InstanceActivities {

  /** So that a store whose clock lags behind Temporal's is not asked again and again. */
  private static final Duration SHORTEST_WAIT = Duration.ofMillis(100);

  private record Probe(AttemptRef attempt) {}

  private record Check(AttemptRef attempt) {}

  private record Checked(AttemptRecord record, Instant at) {}

  private record Advance(InstanceSlice slice, List<Integer> taken) {}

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
    return ActivityWaits.forJob(sessions, slice.runId(), slice, changing(slice));
  }

  @Override
  public SliceGroup.Result changeGroup(SliceGroup group) {
    return ActivityWaits.forJob(
        sessions,
        group.runId(),
        group,
        session -> {
          // Loading the plan must not use up the group's time.
          var unused = session.apply();
          return new GroupChanges(
                  session.jobs(),
                  group,
                  slice -> ActivityWaits.start(session, slice, changing(slice)))
              .run();
        });
  }

  @Override
  public SliceProgress advance(InstanceSlice slice, List<Integer> taken, List<Integer> finished) {
    return ActivityWaits.forJob(
        sessions, slice.runId(), new Advance(slice, taken), advancing(slice, taken, finished));
  }

  /** Null if it takes more than a moment. */
  @Nullable SliceProgress advanceBriefly(InstanceSlice slice) {
    return ActivityWaits.brieflyForJob(
        sessions,
        slice.runId(),
        new Advance(slice, List.of()),
        advancing(slice, List.of(), List.of()));
  }

  private static ActivityWaits.SessionWork<SliceProgress> advancing(
      InstanceSlice slice, List<Integer> taken, List<Integer> finished) {
    return session -> {
      requireApproved(session, slice);
      return SliceJob.advance(session, slice, Set.copyOf(taken), Set.copyOf(finished));
    };
  }

  private static ActivityWaits.SessionWork<InstanceCounts> changing(InstanceSlice slice) {
    return session -> {
      requireApproved(session, slice);
      return new SliceChanges(session).changeAll(slice);
    };
  }

  private static void requireApproved(RunSession session, InstanceSlice slice) {
    IntStream.range(slice.first(), slice.first() + slice.size())
        .forEach(new BatchAnswers(session)::requireApproved);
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
    return record instanceof AttemptRecord.Ended ended
        ? resultOf(ended)
        : AttemptResult.HOST_NOT_READY;
  }

  @Override
  public SignalCheck checkSignal(AttemptRef attempt) {
    String workflowId = Activity.getExecutionContext().getInfo().getWorkflowId();
    Checked checked =
        forOperation(
            attempt.operation(),
            new Check(attempt),
            session ->
                new Checked(
                    new SignalWait(session, attempt).check(workflowId), session.writer().now()));
    if (checked.record() instanceof AttemptRecord.AwaitingSignal awaiting) {
      Duration left = Duration.between(checked.at(), awaiting.deadline());
      return new SignalCheck(false, Collections.max(List.of(left, SHORTEST_WAIT)));
    }
    resultOf((AttemptRecord.Ended) checked.record());
    return SignalCheck.OVER;
  }

  private static AttemptResult resultOf(AttemptRecord.Ended ended) {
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
