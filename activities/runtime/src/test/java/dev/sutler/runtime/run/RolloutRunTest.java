package dev.sutler.runtime.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.lifecycle.SliceChanges;
import dev.sutler.runtime.rollout.RolloutJournal;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RolloutRunTest extends RuntimeFixture {
  private static final String NAME = "terraform_data.a";

  @Test
  void aRepeatOnAnotherWorkerAnnouncesAndCountsNothingAgain() {
    RunSession first = planned(worker("disk-a"), fleet(3, "max_failures = 1"));
    Consumer<RolloutJournal> untouchedBatch =
        journal -> {
          journal.start(1);
          assertThat(journal.complete(1)).isEqualTo(1);
          journal.pauseBefore(2, Instant.EPOCH);
          journal.stop();
        };
    write(first, untouchedBatch);

    write(worker("disk-b").of(RUN), untouchedBatch);

    assertThat(milestones())
        .containsExactly("BATCH_STARTED 1", "BATCH_COMPLETED 1", "PAUSED 2", "STOPPED 1");
    assertThatThrownBy(() -> write(first, journal -> journal.start(2)))
        .isInstanceOf(RetryableException.class);
  }

  @Test
  void noBatchStartsOutOfTurnOrPastTheLimit() {
    RunSession session = planned(worker("disk-a"), fleet(3, ""));

    assertThatThrownBy(() -> write(session, journal -> journal.start(2)))
        .isInstanceOf(NonRetryableException.class);
    write(session, journal -> journal.start(1));
    assertThatThrownBy(() -> write(session, journal -> journal.start(2)))
        .isInstanceOf(NonRetryableException.class);

    assertThat(milestones()).containsExactly("BATCH_STARTED 1");
  }

  @Test
  void aCancelBetweenBatchesSaysWhatIsDoneAndLeft() throws Exception {
    RunSession session = planned(worker("disk-a"), fleet(13, ""));
    write(session, journal -> journal.start(1));
    Stage stage = new RunPlanner(session).outlineOf(new BatchRef(RUN, NAME, 1, 13)).stages().get(0);
    new SliceChanges(session)
        .changeAll(new InstanceSlice(RUN, "", stage.first(), stage.size(), 10));

    String error = new RunCloser(session).close(RunStatus.CANCELLED, null).error();

    assertThat(error)
        .contains("stopped at batch 1 of 13.", "Done: 1 (terraform_data.a[0])", "Failed: none")
        .contains("Left: 12 (terraform_data.a[1], ", "a[10] and 2 more)", "sutler repair");
    assertThat(milestones()).containsExactly("BATCH_STARTED 1", "BATCH_COMPLETED 1", "STOPPED 1");
  }

  @Test
  void theOutlineIsTheSameForAnyNumberOfBatches() {
    RunPlanner planner = new RunPlanner(planned(worker("disk-a"), fleet(10_000, "")));

    assertThat(planner.plan().stages())
        .hasSize(2)
        .last()
        .matches(it -> it.rollout().batches() == 10_000);
    assertThat(planner.outlineOf(new BatchRef(RUN, NAME, 10_000, 10_000)).stages())
        .singleElement()
        .matches(stage -> stage.first() == 9_999 && stage.size() == 1);
  }

  @Test
  void aWorkerLetsGoOfARunOnlyWhileItHasNothingToDo() throws Exception {
    Sessions worker = worker("disk-a");
    RunSession session = planned(worker, fleet(2, "pause = \"48h\""));
    worker.dropPaused(Duration.ofHours(1));
    session
        .jobs()
        .start(
            "busy",
            () -> {
              worker.dropPaused(Duration.ZERO);
              return "";
            })
        .get();
    assertThat(worker.of(RUN)).isSameAs(session);

    worker.dropPaused(Duration.ZERO);

    assertThat(session.jobs().start("late", () -> "")).isCompletedExceptionally();
    write(worker.of(RUN), journal -> journal.start(1));
    assertThat(milestones()).containsExactly("BATCH_STARTED 1");
  }

  private static String fleet(int count, String arguments) {
    return """
        resource "terraform_data" "a" {
          count = %d
          lifecycle {
            rollout {
              batch = 1
              %s
            }
          }
        }
        """
        .formatted(count, arguments);
  }

  private static void write(RunSession session, Consumer<RolloutJournal> work) {
    var index = session.rollouts();
    session
        .writer()
        .write(transaction -> work.accept(new RolloutJournal(transaction, index, NAME)));
  }

  private List<String> milestones() {
    return store.read(tables -> tables.logs().after(RUN, 0, 1000)).stream()
        .map(line -> line.entry().rollout())
        .filter(milestone -> milestone != null)
        .map(milestone -> milestone.what() + " " + milestone.batch())
        .toList();
  }
}
