package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.JsonText;
import dev.sutler.terraform.plan.PlanOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeRulesTest {
  private TestStack stack;

  @BeforeEach
  void start(@TempDir Path folder) {
    stack = new TestStack(folder).set("soft", "1").set("hard", "1");
  }

  private void configure(String resources) {
    stack.configure("variable \"soft\" {}\nvariable \"hard\" {}\n" + resources);
  }

  private void applyIgnoring(String input, String ignored) {
    configure(
        """
        resource "terraform_data" "a" {
          input = %s
          lifecycle { ignore_changes = %s }
        }
        """
            .formatted(input, ignored));
    stack.apply();
  }

  private String input() {
    return JsonText.write(
        stack.state().instances().get(0).attributes().attribute("input").orElseThrow());
  }

  @Test
  void anUpdateKeepsTheIgnoredKeyAndAReplacementTakesIt() {
    applyIgnoring("tomap({ soft = var.soft, hard = var.hard })", "[input[\"soft\"]]");
    assertThat(stack.set("soft", "2").plan().hasChanges()).isFalse();
    assertThat(stack.set("hard", "2").apply()).isEmpty();
    assertThat(input()).isEqualTo("{\"hard\":\"2\",\"soft\":\"1\"}");
    List<InstanceAddress> replace = List.of(InstanceAddress.parse("terraform_data.a"));
    stack.apply(
        stack.plan(
            new PlanOptions(false, false, replace, List.of(), true, false, false, null, null)));
    assertThat(input()).isEqualTo("{\"hard\":\"2\",\"soft\":\"2\"}");
  }

  @Test
  void anIgnoredKeyIsNeitherAddedNorRemoved() {
    applyIgnoring("tomap({ (\"k${var.soft}\") = \"x\" })", "[input.k1, input.k2]");
    assertThat(stack.set("soft", "2").plan().hasChanges()).isFalse();
  }

  @Test
  void allIgnoresEveryArgument() {
    applyIgnoring("[var.soft]", "all");
    assertThat(stack.set("soft", "2").plan().hasChanges()).isFalse();
  }

  @Test
  void aMisspeltAttributeIsRefused() {
    assertThatThrownBy(() -> applyIgnoring("1", "[inptu]"))
        .hasMessageContainingAll("inptu", "\"input\"");
  }

  @Test
  void aTriggerFiresForItsOwnInstanceAndAttributeOnly() {
    configure(
        """
        resource "terraform_data" "disk" {
          count = 2
          input = [var.hard, var.soft][count.index]
        }
        resource "terraform_data" "paired" {
          count = 2
          lifecycle { replace_triggered_by = [terraform_data.disk[count.index]] }
        }
        resource "terraform_data" "by_id" {
          lifecycle { replace_triggered_by = [terraform_data.disk[1].id] }
        }
        """);
    stack.apply();
    assertThat(stack.set("soft", "2").changes(PlanOptions.APPLY))
        .containsExactly("terraform_data.disk[1] update", "terraform_data.paired[1] delete+create");
  }

  @Test
  void onlyAResourceIsATrigger() {
    configure(
        "resource \"terraform_data\" \"a\" {\n lifecycle { replace_triggered_by = [var.soft] }\n}");
    assertThatThrownBy(stack::plan).hasMessageContaining("managed resource");
  }
}
