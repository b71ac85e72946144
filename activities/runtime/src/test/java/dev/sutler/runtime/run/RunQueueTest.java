package dev.sutler.runtime.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.Submission;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunQueueTest extends RuntimeFixture {
  private static final QueuePosition GRANTED = new QueuePosition.Granted(Names.TASK_QUEUE);

  @Test
  void runsOfAWorkspaceGoInTheOrderInWhichTheyCame() throws Exception {
    assertThat(List.of(apply("c"), apply("b"), apply("a")))
        .containsExactly(GRANTED, new QueuePosition.Behind("c"), new QueuePosition.Behind("b"));

    cancel("c");

    assertThat(queue().takeTurn("a")).isEqualTo(new QueuePosition.Behind("b"));
    assertThat(queue().takeTurn("b")).isEqualTo(GRANTED);
  }

  @Test
  void aRunThatLeavesTheQueueLetsNobodyPassTheLock() throws Exception {
    List.of("a", "b", "c").forEach(this::apply);

    cancel("b");

    assertThat(queue().takeTurn("c")).isEqualTo(new QueuePosition.Behind("a"));
    assertThat(events()).containsExactly(EventType.RUN_STARTED);
  }

  @Test
  void neitherAPlanNorAnotherWorkspaceWaits() {
    apply("a");
    RunRequest staging = RunRequest.forStack(WEB.stack()).workspace("staging").build();

    assertThat(queue().enqueue(submission("plan", RunKind.PLAN, ""))).isEqualTo(GRANTED);
    assertThat(queue().enqueue(new Submission("b", "e", RunKind.APPLY, staging)))
        .isEqualTo(GRANTED);
    assertThat(apply("c")).isEqualTo(new QueuePosition.Behind("a"));
  }

  @Test
  void aRepeatedActivityGetsTheFirstOnesAnswer() throws Exception {
    assertThat(List.of(apply("a"), apply("a"))).containsOnly(GRANTED);
    assertThat(queue().predecessor(submission("a", RunKind.APPLY, ""))).isEmpty();
    assertThat(events()).containsExactly(EventType.RUN_STARTED);

    RunEnd end = cancel("a");

    assertThat(apply("a")).isEqualTo(new QueuePosition.Over(end));
  }

  @Test
  void anIdIsGoodAgainOnlyForTheSameRequest() {
    apply("a");

    assertThat(queue().predecessor(new Submission("a", "later", RunKind.APPLY, request(""))))
        .contains(run("a"));
    for (Submission other :
        List.of(submission("a", RunKind.DESTROY, ""), submission("a", RunKind.APPLY, "# new"))) {
      assertThatThrownBy(() -> queue().predecessor(other))
          .isInstanceOf(NonRetryableException.class)
          .hasMessageContaining("Choose a new id");
    }
  }

  private QueuePosition apply(String id) {
    return queue().enqueue(submission(id, RunKind.APPLY, ""));
  }

  private RunEnd cancel(String id) throws InterruptedException {
    return new RunCloser(worker("disk-a").of(id)).close(RunStatus.CANCELLED, null);
  }
}
