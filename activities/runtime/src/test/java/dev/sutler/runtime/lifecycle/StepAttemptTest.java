package dev.sutler.runtime.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.schemas.EventType;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.AttemptResult;
import dev.sutler.workflows.api.RetryDecision;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class StepAttemptTest extends RuntimeFixture {

  @Test
  void anAttemptThatIsAskedForTwiceRunsOnce() throws Exception {
    RunSession session = planned(worker("disk-a"), oneStep("echo hello", ""));

    AttemptRecord.Ended first = start(session, 1).get();
    AttemptRecord.Ended again = start(session, 1).get();

    assertThat(first.passed()).isEqualTo(AttemptResult.SUCCEEDED);
    assertThat(again).isEqualTo(first);
    assertThat(starts()).isOne();
    assertThat(statuses()).containsExactly(InstanceStatus.READY);
    assertThat(events())
        .containsExactly(
            EventType.RUN_STARTED,
            EventType.RESOURCE_CREATED,
            EventType.STEP_STARTED,
            EventType.STEP_SUCCEEDED,
            EventType.RESOURCE_PROVISIONED);
  }

  @Test
  void aRestartedWorkerAttachesToARunningAttemptAndRepeatsNoOutput() throws Exception {
    stopWorkerDuringStep();

    var attached = start(worker("disk-a").of(RUN), 1);
    letStepEnd();

    assertThat(attached.get().passed()).isEqualTo(AttemptResult.SUCCEEDED);
    assertThat(starts()).isOne();
    assertThat(output()).containsExactly("before", "after");
    assertThat(statuses()).containsExactly(InstanceStatus.READY);
  }

  @Test
  void aLocalCommandOnALostWorkerIsAFailureAndIsNotRunAgain() throws Exception {
    stopWorkerDuringStep();

    var started =
        (AttemptRecord.Started)
            store.read(tables -> tables.attempts().find(attempt(1))).orElseThrow();

    AttemptRecord.Ended ended = start(worker("disk-b").of(RUN), 1).get();
    // Left running, it would write into the test's folder while that is removed.
    worker("disk-a").of(RUN).provisioners().stop(started.attempt());

    assertThat(ended.stops()).isTrue();
    assertThat(ended.failure().message()).contains("the worker that ran it was lost");
    assertThat(starts()).isOne();
    assertThat(statuses()).containsExactly(InstanceStatus.TAINTED);
  }

  @Test
  void anAttemptThatCannotBeRecordedDoesNotStart() throws Exception {
    RunSession session = planned(worker("disk-a"), oneStep("true", ""));
    new ProviderCalls(session, 0).call();
    worker("disk-b").of(RUN);

    assertThatThrownBy(start(session, 1)::get).hasCauseInstanceOf(RetryableException.class);
    assertThat(starts()).isZero();
  }

  @Test
  void onlyTheLastFailureTaints() throws Exception {
    RunSession session = planned(worker("disk-a"), oneStep("exit 7", "retry { attempts = 2 }"));

    assertThat(start(session, 1).get().failure().verdict().next())
        .isEqualTo(RetryDecision.Next.RETRY);
    assertThat(statuses()).containsExactly(InstanceStatus.PROVISIONING);

    assertThat(start(session, 2).get().stops()).isTrue();
    assertThat(starts()).isEqualTo(2);
    assertThat(statuses()).containsExactly(InstanceStatus.TAINTED);
    assertThat(events()).endsWith(EventType.STEP_FAILED, EventType.RESOURCE_TAINTED);
  }

  private void stopWorkerDuringStep() {
    Sessions worker = worker("disk-a");
    var following = start(planned(worker, blockingStep()), 1);
    eventually().until(() -> output().contains("before"));
    worker.close();
    assertThatThrownBy(following::get).hasCauseInstanceOf(InterruptedException.class);
  }

  private static CompletableFuture<AttemptRecord.Ended> start(RunSession session, int number) {
    AttemptRef ref = attempt(number);
    return session
        .jobs()
        .start(ref, () -> (AttemptRecord.Ended) new StepAttempt(session, ref).run());
  }
}
