package dev.sutler.runtime.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.schemas.Json;
import dev.sutler.terraform.graph.Replacements;
import dev.sutler.terraform.planner.TestStack;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.Stage;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanOutlinesTest {
  @Test
  void refusesAPlanWhoseOutlineWouldNotFitAPayload() {
    List<Stage> fitting = Collections.nCopies(10_000, stage());

    PlanOutlines.requireFit(fitting);

    assertThat(Json.newMapper().valueToTree(fitting).toString()).hasSizeLessThan(2_000_000);
    assertThatThrownBy(() -> PlanOutlines.requireFit(Collections.nCopies(12_000, stage())))
        .hasMessageContaining("too many resource blocks");
  }

  @Test
  void anOutlineDoesNotGrowWithTheInstances(@TempDir Path folder) {
    TestStack stack =
        new TestStack(folder)
            .configure(
                """
                variable "size" {}
                resource "terraform_data" "node" { count = var.size }
                module "site" {
                  source = "./site"
                  count  = var.size
                  leader = terraform_data.node[0].id
                }
                """)
            .write(
                "site/main.tf",
                """
                variable "leader" {}
                resource "terraform_data" "member" {
                  count = 2
                  input = var.leader
                  provisioner "local-exec" { command = "join ${terraform_data.member[0].id}" }
                }
                """);

    PlanOutline few =
        PlanOutlines.of(stack.set("size", "3").plan(), "digest", false, 10, Replacements.NONE);
    PlanOutline many =
        PlanOutlines.of(stack.set("size", "3334").plan(), "digest", false, 10, Replacements.NONE);

    assertThat(many.stages().stream().filter(stage -> stage.size() > 0).map(Stage::size))
        .containsExactly(3333, 1, 3334, 3334);
    assertThat(many.stages()).hasSameSizeAs(few.stages());
  }

  @Test
  void aLongPlanIsCutAndSaysWhereTheRestIs() {
    assertThat(PlanOutlines.startOf("short\n")).isEqualTo("short\n");
    assertThat(PlanOutlines.startOf("line\n".repeat(1000)))
        .contains("600 more lines", "sutler logs");
    assertThat(PlanOutlines.startOf("first\n" + "x".repeat(100_000)))
        .startsWith("first")
        .hasSizeLessThan(200);
  }

  private static Stage stage() {
    return new Stage(
        "create module.network.aws_route_table.private",
        9999,
        1,
        100,
        false,
        List.of(9998),
        List.of());
  }
}
