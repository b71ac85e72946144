package dev.sutler.runtime.lifecycle;

import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.session.RunJobs;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.Handover;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.OperationRef;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;

/**
 * Takes one instance along its way for as long as each step and provider call succeeds within a
 * moment. Each is the very job that its own activity would start, so that activity can join it.
 *
 * @param goAhead returns when the next step or call may begin
 */
record ShortSteps(RunSession session, InstanceWork instance, RunJobs.Blocking<?> goAhead) {
  /** What lasts longer is shown in the Temporal UI. */
  private static final Duration MOMENT = Duration.ofMillis(500);

  /** Empty if the instance has come to its end. What the store has as done is not done again. */
  Optional<Handover> run() throws InterruptedException {
    InstanceWork old = instance.replaces();
    Optional<Handover> handover = old == null ? Optional.empty() : change(old, true);
    return handover.isPresent() ? handover : change(instance, false);
  }

  private Optional<Handover> change(InstanceWork work, boolean replacing)
      throws InterruptedException {
    OperationRef operation = new OperationRef(session.run().id(), work.operation(), work.address());
    Optional<OperationRecord> earlier = session.writer().operation(work.operation());
    if (earlier.isEmpty()) {
      session.slots().await(work.operation());
    } else if (earlier.get().hasSucceeded() && endsWithProvider(work)) {
      // Its hosts have been left, and may be gone.
      return Optional.empty();
    }
    if (work.kind() == InstanceWork.Kind.CREATE && !callProvider(operation)) {
      return Optional.of(new Handover(instance.operation(), replacing, false, 0));
    }
    int steps = work.kind() == InstanceWork.Kind.UPDATE ? 0 : work.steps().size();
    int done = 0;
    while (done < steps && attempt(new AttemptRef(operation, work.steps().get(done).number(), 1))) {
      done++;
    }
    return done == steps && (!endsWithProvider(work) || callProvider(operation))
        ? Optional.empty()
        : Optional.of(new Handover(instance.operation(), replacing, true, done));
  }

  private static boolean endsWithProvider(InstanceWork work) {
    return switch (work.kind()) {
      case CREATE, PROVISION, REPAIR -> false;
      case RERUN, UPDATE, DESTROY -> true;
    };
  }

  private boolean attempt(AttemptRef ref) throws InterruptedException {
    return succeedsSoon(
        ref,
        ref.operation(),
        () -> new StepAttempt(session, ref).run(),
        record -> record instanceof AttemptRecord.Ended ended && ended.failure() == null);
  }

  private boolean callProvider(OperationRef ref) throws InterruptedException {
    return succeedsSoon(
        ref,
        ref,
        () -> {
          new ProviderCalls(session, ref.operation()).call();
          return ref;
        },
        any -> true);
  }

  private <T> boolean succeedsSoon(
      Object key, OperationRef operation, RunJobs.Blocking<T> work, Predicate<T> isSuccess)
      throws InterruptedException {
    session.jobs().interruptibly(goAhead);
    CompletableFuture<T> job =
        session
            .jobs()
            .start(key, () -> session.slots().freeingOnFailure(operation.operation(), work));
    boolean succeeded;
    try {
      succeeded = isSuccess.test(job.get(MOMENT.toMillis(), TimeUnit.MILLISECONDS));
    } catch (ExecutionException | TimeoutException forItsActivity) {
      succeeded = false;
    }
    if (!succeeded) {
      session.jobs().handOver(key, job);
    }
    return succeeded;
  }
}
