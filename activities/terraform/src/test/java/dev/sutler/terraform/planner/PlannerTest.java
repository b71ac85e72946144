package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeCounts;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.OutputValue;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  private static final String CHAIN =
      """
      variable "v" { default = "1" }
      resource "terraform_data" "a" { triggers_replace = var.v }
      resource "terraform_data" "b" { input = terraform_data.a.id }
      resource "terraform_data" "c" { count = 2 }
      output "b" { value = terraform_data.b.output }
      """;

  private TestStack stack;

  @BeforeEach
  void openStack(@TempDir Path folder) {
    stack = new TestStack(folder);
  }

  @Test
  void createsThenFindsNothingToDo() {
    assertThat(stack.configure(CHAIN).plan().counts()).isEqualTo(new ChangeCounts(4, 0, 0));
    stack.apply();

    Plan again = stack.plan();
    assertThat(again.hasChanges()).isFalse();
    assertThat(again.tasks()).isEmpty();
    assertThat(again.updatedRecords()).isEmpty();
    assertThat(stack.state().outputs())
        .containsEntry(
            "b", new OutputValue(Value.of(stack.state().instances().get(0).id()), false));
  }

  @Test
  void replacementUpdatesWhatRefersToIt() {
    stack.configure(CHAIN).apply();
    assertThat(stack.set("v", "2").changes(PlanOptions.APPLY))
        .containsExactly("terraform_data.a delete+create", "terraform_data.b update");
  }

  @Test
  void targetsBringTheirDependenciesOrInADestroyTheirDependents() {
    stack.configure(CHAIN);
    assertThat(stack.changes(targeting(false, "terraform_data.b")))
        .containsExactly("terraform_data.a create", "terraform_data.b create");
    assertThat(stack.changes(targeting(false, "terraform_data.c[1]")))
        .containsExactly("terraform_data.c[1] create");
    stack.apply();
    assertThat(stack.changes(targeting(true, "terraform_data.a")))
        .containsExactly("terraform_data.a delete", "terraform_data.b delete");
  }

  @Test
  void replacesOnRequestAndWarnsOfAnAddressThatNamesNothing() {
    stack.configure(CHAIN).apply();
    List<InstanceAddress> replace =
        List.of(
            InstanceAddress.parse("terraform_data.c[1]"),
            InstanceAddress.parse("terraform_data.c"));
    Plan plan =
        stack.plan(
            new PlanOptions(false, false, replace, List.of(), true, false, false, null, null));
    assertThat(plan.effectiveChanges())
        .extracting(Change::reason)
        .containsExactly(ChangeReason.REQUESTED);
    assertThat(plan.warnings()).singleElement().asString().contains("Nothing to replace");
  }

  @Test
  void addingCountMovesTheInstance() {
    stack.configure("resource \"terraform_data\" \"a\" {}").apply();
    Plan plan = stack.configure("resource \"terraform_data\" \"a\" { count = 1 }").plan();
    assertThat(plan.tasks()).isEmpty();
    assertThat(plan.updatedRecords()).singleElement().hasToString("terraform_data.a[0], ready");
  }

  @ParameterizedTest
  @CsvSource({"CREATING, 1", "PROVISIONING, 1", "TAINTED, 1", "DESTROYING, 0"})
  void unfinishedInstancesAreReplaced(InstanceStatus status, int replaced) {
    stack.configure("resource \"terraform_data\" \"a\" {}").apply();
    stack.save(stack.state().instances().get(0).withStatus(status));
    assertThat(stack.plan().counts()).isEqualTo(new ChangeCounts(replaced, 0, replaced));
  }

  @Test
  void preventDestroyRefusesThePlan() {
    stack
        .configure("resource \"terraform_data\" \"a\" {\n lifecycle { prevent_destroy = true }\n}")
        .apply();
    assertThatThrownBy(stack::destroy)
        .hasMessageContaining("prevent_destroy")
        .hasMessageContaining("main.tf");
  }

  @Test
  void digestFollowsTheChangesButNotIdsOrSecrets() {
    stack.configure("variable \"v\" {}\nresource \"terraform_data\" \"a\" { input = var.v }");
    String first = stack.set("v", "1").plan().digest();
    assertThat(stack.plan().digest()).isEqualTo(first);
    assertThat(stack.set("v", "2").plan().digest()).isNotEqualTo(first);
    assertThat(stack.setSecret("v", "one").plan().digest())
        .isEqualTo(stack.setSecret("v", "two").plan().digest());
  }

  @Test
  void anApplyRefusesWhatThePlanDidNotShow() {
    Plan plan =
        stack
            .write("f", "old")
            .configure("resource \"terraform_data\" \"a\" { input = file(\"f\") }")
            .plan();
    assertThat(stack.write("f", "new").apply(plan))
        .singleElement()
        .asString()
        .contains("The plan no longer holds");
    assertThat(stack.state().instances()).isEmpty();
  }

  @Test
  void aLongChainHasOneEdgeForEachLink() {
    StringBuilder text = new StringBuilder("resource \"terraform_data\" \"r0\" {}\n");
    for (int i = 1; i < 5000; i++) {
      text.append(
          "resource \"terraform_data\" \"r%d\" { input = terraform_data.r%d.id }\n"
              .formatted(i, i - 1));
    }
    stack.configure(text.toString()).apply();
    List<Task> tasks = stack.plan(PlanOptions.DESTROY).tasks();
    assertThat(tasks.stream().mapToInt(task -> task.waitsFor().size()).sum()).isEqualTo(4999);
    assertThat(tasks.get(0).block().name()).isEqualTo("r4999");
  }

  private static PlanOptions targeting(boolean destroy, String address) {
    return new PlanOptions(
        destroy, false, List.of(), List.of(Target.parse(address)), true, false, false, null, null);
  }
}
