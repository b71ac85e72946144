package dev.sutler.terraform.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.planner.TestStack;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplacementsTest {
  private static final String FLEET =
      """
      variable "image" { default = 1 }
      variable "network" { default = 1 }
      resource "terraform_data" "network" { triggers_replace = var.network }
      resource "terraform_data" "web" {
        count            = 2
        triggers_replace = [var.image, terraform_data.network.id]
      }
      resource "terraform_data" "balancer" { input = terraform_data.web[0].id }
      """;

  @TempDir Path folder;

  @Test
  void eachDestroyGoesWithItsCreate() {
    assertThat(pairedAfterChanging("image"))
        .containsExactlyInAnyOrder("terraform_data.web[0]", "terraform_data.web[1]");
  }

  @Test
  void destroysThatOtherWorkWaitsForGoFirst() {
    assertThat(pairedAfterChanging("network")).containsExactly("terraform_data.network");
  }

  private List<String> pairedAfterChanging(String variable) {
    TestStack stack = new TestStack(folder).configure(FLEET);
    stack.apply();
    Plan plan = stack.set(variable, "2").plan();
    Replacements replacements = new Replacements(plan);

    return IntStream.range(0, plan.operations().size())
        .mapToObj(replacements::destroyBefore)
        .flatMap(destroy -> destroy.map(plan.operations()::get).stream())
        .map(operation -> operation.address().toString())
        .toList();
  }
}
