package dev.sutler.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.RolloutOutline;
import io.temporal.client.WorkflowStub;
import org.junit.jupiter.api.Test;

class BatchApprovalsTest extends WorkflowFixture {

  @Test
  void anAnswerLetsOneBatchOfOneRolloutGo() {
    rollouts.stage(new RolloutOutline("db", 2, 0, null, true), 0);
    rollouts.stage(new RolloutOutline("web", 2, 0, null, true), 0);
    WorkflowStub run = start("Apply", REQUEST);

    String first = awaitPhase(run, Phase.AWAITING_APPROVAL).planDigest();
    assertThatThrownBy(() -> approve(run, "digest")).cause().hasMessageContaining("batch 2 of 2");
    approve(run, first);
    String second = awaitPhase(run, Phase.AWAITING_APPROVAL).planDigest();
    assertThatThrownBy(() -> approve(run, first)).cause().hasMessageContaining(second);
    approve(run, second);

    assertThat(run.getResult(RunResult.class).status()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(activities.decisions)
        .extracting(Decision::planDigest)
        .containsExactly(first, second);
  }

  @Test
  void sevenDaysWithoutAnAnswerFailTheRunBeforeTheBatch() {
    rollouts.stage(new RolloutOutline("web", 3, 0, null, true), 0);

    assertThat(failureOf(start("Apply", REQUEST))).hasMessageContaining("failed");

    assertThat(activities.between("ask web 2", "finish failed").toDays()).isEqualTo(7);
    assertThat(activities.calls).contains("change web1").doesNotContain("change web2", "ask web 3");
  }

  private static void approve(WorkflowStub run, String digest) {
    run.update(Names.APPROVE_UPDATE, Void.class, new Decision("ann", null, digest));
  }
}
