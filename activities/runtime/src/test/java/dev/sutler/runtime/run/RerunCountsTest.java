package dev.sutler.runtime.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.lifecycle.SliceChanges;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.session.Sessions;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunStatus;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import org.junit.jupiter.api.Test;

class RerunCountsTest extends RuntimeFixture {

  @Test
  void anUpdateBeforeARerunIsNotCountedAsASecondChange() throws Exception {
    Sessions worker = worker("disk-a");
    RunSession first = planned(worker, "resource \"terraform_data\" \"a\" { input = 1 }");
    new SliceChanges(first).changeAll(new InstanceSlice(RUN, "", 0, 1, 10));
    new RunCloser(first).close(RunStatus.SUCCEEDED, null);
    String changed =
        """
        resource "terraform_data" "a" {
          input = 2
          provisioner "local-exec" {
            when    = change
            command = "true"
          }
        }
        """;
    queue().enqueue(submission("run-2", RunKind.APPLY, changed));
    RunSession second = worker.of("run-2");
    new RunPlanner(second).plan();

    assertThat(second.apply().operations())
        .extracting(Operation::kind)
        .containsExactly(Operation.Kind.UPDATE, Operation.Kind.RERUN);
    assertThat(new SliceChanges(second).changeAll(new InstanceSlice("run-2", "", 0, 1, 10)))
        .isEqualTo(InstanceCounts.NONE);
  }
}
