package dev.sutler.runtime.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.rollout.RolloutJournal;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.EventType;
import dev.sutler.workflows.api.BatchRef;
import org.junit.jupiter.api.Test;

class BatchAnswersTest extends RuntimeFixture {

  private static final Decision ANN = new Decision("ann", null, null);
  private static final String CONFIGURATION =
      """
      resource "terraform_data" "a" {
        count = 3
        lifecycle {
          rollout {
            batch = 1
            pause = "approval"
          }
        }
      }
      """;

  @Test
  void aBatchIsAskedAboutOnceAndItsWorkNeedsItsOwnApproval() {
    RunSession session = planned(worker("disk-a"), CONFIGURATION);
    BatchAnswers answers = new BatchAnswers(session);
    answers.requireApproved(0);
    session
        .writer()
        .write(
            transaction -> {
              RolloutJournal journal =
                  new RolloutJournal(transaction, session.rollouts(), "terraform_data.a");
              journal.start(1);
              journal.complete(1);
            });
    assertThatThrownBy(() -> answers.ask(batch(3))).hasMessageContaining("has not come to");
    assertThatThrownBy(() -> answers.record(batch(2), true, ANN))
        .hasMessageContaining("not waiting");

    answers.ask(batch(2));
    answers.ask(batch(2));
    assertThat(run(RUN).status()).isEqualTo("awaiting_approval");
    assertThatThrownBy(() -> answers.requireApproved(1)).hasMessageContaining("batch 2 of 3");

    BatchAnswers afterRestart = new BatchAnswers(worker("disk-a").of(RUN));
    afterRestart.record(batch(2), true, ANN);
    afterRestart.ask(batch(2));
    afterRestart.requireApproved(1);
    assertThatThrownBy(() -> afterRestart.requireApproved(2)).hasMessageContaining("batch 3 of 3");
    assertThat(run(RUN).status()).isEqualTo("applying");
    assertThat(run(RUN).decision()).isNull();
    assertThat(events()).containsOnlyOnce(EventType.RUN_APPROVAL_REQUESTED);
  }

  private static BatchRef batch(int number) {
    return new BatchRef(RUN, "terraform_data.a", number, 3);
  }
}
