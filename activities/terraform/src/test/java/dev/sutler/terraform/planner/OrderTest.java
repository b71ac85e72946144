package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.terraform.plan.PlanOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderTest {
  private static final String VARIABLE = "variable \"v\" { default = \"1\" }\n";
  private static final String CREATE_FIRST = "lifecycle { create_before_destroy = true }";

  private TestStack stack;

  @BeforeEach
  void openStack(@TempDir Path folder) {
    stack = new TestStack(folder);
  }

  @Test
  void replacementDestroysDependentsFirstThroughUnchangedBlocks() {
    String middle = "resource \"terraform_data\" \"m\" { depends_on = [terraform_data.a] }\n";
    stack
        .configure(
            VARIABLE + block("a", "") + middle + block("z", "depends_on = [terraform_data.m]"))
        .apply();
    assertThat(stack.set("v", "2").apply()).containsExactly("down z1", "down a1", "up a2", "up z2");
  }

  @Test
  void createBeforeDestroySpreadsToDependencies() {
    stack
        .configure(
            VARIABLE
                + block("a", "")
                + block("b", "depends_on = [terraform_data.a]\n" + CREATE_FIRST)
                + block("c", "depends_on = [terraform_data.b]"))
        .apply();
    assertThat(stack.set("v", "2").changes(PlanOptions.APPLY))
        .containsExactly(
            "terraform_data.a create+delete",
            "terraform_data.b create+delete",
            "terraform_data.c delete+create");
    assertThat(stack.apply())
        .containsSubsequence("up a2", "up b2", "up c2", "down b1", "down a1")
        .containsSubsequence("down c1", "up c2");
  }

  @Test
  void aFailedReplacementLeavesTheOldObjectDeposedUntilTheNextApply() {
    stack
        .configure(
            VARIABLE
                + block("a", CREATE_FIRST)
                    .replace("\"up ", "\"${var.v == \"2\" ? \"fail\" : \"up\"} "))
        .apply();
    assertThat(stack.set("v", "2").apply()).containsExactly("fail a2");
    assertThat(stack.set("v", "3").changes(PlanOptions.APPLY))
        .containsExactly("terraform_data.a create+delete", "terraform_data.a delete");
    assertThat(stack.apply()).containsExactly("up a3", "down a1");
    assertThat(stack.state().instances()).hasSize(1);
  }

  @Test
  void removedBlocksGoInTheirStoredOrder() {
    stack.configure(VARIABLE + block("a", "") + block("z", "input = terraform_data.a.id")).apply();
    assertThat(stack.configure("").apply()).containsExactly("down z1", "down a1");
  }

  @Test
  void aDependencyThatIsTurnedRoundMakesNoCycle() {
    stack
        .configure(VARIABLE + block("a", "") + block("b", "depends_on = [terraform_data.a]"))
        .apply();
    stack
        .configure(VARIABLE + block("a", "depends_on = [terraform_data.b]") + block("b", ""))
        .set("v", "2");
    assertThat(stack.apply()).containsExactly("down b1", "down a1", "up b2", "up a2");
  }

  @Test
  void aFailureSkipsDependentsAndTheirOutputsButNothingElse() {
    String outputs =
        "output \"a\" { value = terraform_data.a.id }\noutput \"c\" { value = terraform_data.c.id }";
    stack.configure(
        VARIABLE
            + block("a", "").replace("\"up ", "\"fail ")
            + block("b", "input = terraform_data.a.id")
            + block("c", "")
            + outputs);
    assertThat(stack.apply()).containsExactly("fail a1", "up c1");
    assertThat(stack.state().outputs()).containsOnlyKeys("c");
  }

  private static String block(String name, String more) {
    return """
        resource "terraform_data" "NAME" {
          triggers_replace = var.v
          MORE
          provisioner "local-exec" { command = "up NAME${var.v}" }
          provisioner "local-exec" {
            when    = destroy
            command = "down NAME${var.v}"
          }
        }
        """
        .replace("NAME", name)
        .replace("MORE", more);
  }
}
