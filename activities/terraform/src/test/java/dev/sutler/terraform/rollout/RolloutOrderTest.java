package dev.sutler.terraform.rollout;

import static dev.sutler.terraform.rollout.TestBlock.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import dev.sutler.terraform.graph.Replacements;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.RolloutMembers;
import dev.sutler.terraform.planner.TestStack;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolloutOrderTest {
  private static final String REPLACED = "count = var.n; triggers_replace = var.v";
  private static final String GROUP = "group = \"g\"";
  private static final TestBlock MACHINE = block("m", REPLACED);
  private static final TestBlock SETUP =
      block("s", "count = var.n; triggers_replace = $m[count.index].id");

  @TempDir Path folder;
  private TestStack stack;

  @Test
  void aReplacementsDestroyBelongsToItsBatch() {
    assertThat(rolled(MACHINE.rolling("batch = [1, 2]"))).isEqualTo("-m0 +m0 -m1 -m2 +m1 +m2");
    assertThat(rolled(MACHINE.rolling("").createdFirst())).isEqualTo("+m0 -m0 +m1 -m1 +m2 -m2");
  }

  @Test
  void aGroupRollsByKeyAndInheritsCreateBeforeDestroy() {
    assertThat(rolled(MACHINE.rolling(GROUP), SETUP.rolling(GROUP)))
        .isEqualTo("-s0 -m0 +m0 +s0 -s1 -m1 +m1 +s1 -s2 -m2 +m2 +s2");
    assertThat(rolled(MACHINE.rolling(GROUP), SETUP.rolling(GROUP).createdFirst()))
        .startsWith("+m0 +s0 -s0 -m0 +m1 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count = 3                     | count = 3; triggers_replace = element($m[*].id, count.index)
          count = 3                     | count = 3; triggers_replace = $m.*.id[count.index]
          count = 3                     | count = length($m); triggers_replace = local.each[count.index]
          count = 3                     | count = 3; triggers_replace = [$m[count.index].id, length(local.each)]
          count = 3                     | count = 3; triggers_replace = [$m[count.index].id, $m[0].id]
          count = 3                     | count = 3; triggers_replace = var.v; depends_on = [$m]
          for_each = toset(["0", "1"]) | for_each = $m; triggers_replace = each.value.id
          for_each = toset(["0", "1"]) | for_each = local.named; triggers_replace = each.value
          for_each = toset(["0", "1"]) | for_each = toset(keys($m)); triggers_replace = $m[each.value].id
          for_each = toset(["0", "1"]) | for_each = {0 = 1, 1 = 1}; triggers_replace = lookup(local.named, each.key)
          """)
  void aMemberReadsItsOwnNewMachine(String keys, String setup) {
    stack = new TestStack(folder);
    stack.write(
        "locals.tf",
        """
        locals {
          each  = [for machine in terraform_data.m : machine.id]
          named = { for key, machine in terraform_data.m : key => machine.id }
        }
        """);
    configure(
        block("m", keys + "; triggers_replace = var.v").rolling(GROUP),
        block("s", setup).rolling(GROUP));
    assertThat(apply()).startsWith("+m0 +s0 +m1 +s1");
    stack.set("v", "2");
    assertThat(apply()).startsWith("-s0 -m0 +m0 +s0 -s1 -m1 +m1 +s1");
    assertThat(stack.plan().hasChanges()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count = 3; input = $m[*].id                     |                  | s[0] needs the new value of terraform_data.m[2]
          count = 3; input = [for m in $m : m.id]         |                  | reaches only later
          count = 3; input = $m[2].id                     |                  | as in terraform_data.m[count.index]
          count = 3; input = $m[(count.index + 1) % 3].id |                  | reaches only later
          count = 3; input = $m[0].id                     | max_failures = 1 | Set max_failures = 0
          count = 4; input = var.v; depends_on = [$m]     |                  | there is no terraform_data.m[3]
          """)
  void refusesWhatAMemberCannotHave(String setup, @Nullable String setting, String message) {
    changed(
        MACHINE.rolling(GROUP + ";" + Objects.toString(setting, "")),
        block("s", setup).rolling(GROUP));
    assertThatThrownBy(stack::plan).hasMessageContaining(message);
  }

  @Test
  void theWholeBlockMayBeReadWhereItStaysOrRollsAtOnce() {
    TestBlock all = block("s", "count = 3; triggers_replace = [var.v, $m[*].id]").rolling(GROUP);
    assertThat(rolled(block("m", "count = 3; input = var.v").rolling(GROUP), all))
        .isEqualTo("-s0 +s0 -s1 +s1 -s2 +s2");

    changed(MACHINE.rolling(GROUP + "; batch = \"100%\""), all);
    stack.set("sick", "m1");
    assertThat(apply()).endsWith("+m0 failm1 +m2");
  }

  @Test
  void aFailedMemberHoldsBackOnlyItselfAndTheNextApplyGoesOn() {
    changed(MACHINE.rolling(GROUP + "; batch = \"67%\""), SETUP.rolling(GROUP));
    stack.set("sick", "m0");
    assertThat(apply()).isEqualTo("-s0 -s1 -m0 -m1 failm0 +m1 +s1");
    stack.set("sick", "");
    assertThat(stack.plan().rollouts().get(0).batches())
        .extracting(PlannedRollout.Batch::members)
        .containsExactly(List.of("g[0]", "g[2]"));
  }

  @Test
  void aLeftoverDeposedObjectGoesWithItsMember() {
    changed(MACHINE.rolling("").createdFirst());
    stack.set("sick", "m1");
    assertThat(apply()).isEqualTo("+m0 -m0 failm1");
    stack.set("sick", "");
    assertThat(apply()).matches("\\+m1( -m1)+ \\+m2 -m2");
    assertThat(stack.state().instances()).hasSize(3);
  }

  @Test
  void removalsFollowTheLastBatchAndADestroyHasNoBatches() {
    changed(MACHINE.rolling(GROUP), SETUP.rolling(GROUP));
    stack.set("n", "2");
    assertThat(apply()).isEqualTo("-s0 -m0 +m0 +s0 -s1 -m1 +m1 +s1 -s2 -m2");
    assertThat(stack.plan(PlanOptions.DESTROY).rollouts()).isEmpty();
    assertThat(stack.destroy()).containsExactly("-s0", "-s1", "-m0", "-m1");

    assertThat(rolled(block("m", "for_each = toset([\"a${var.v}\", \"b${var.v}\"])").rolling("")))
        .isEqualTo("+ma2 +mb2 -ma1 -mb1");
  }

  @Test
  void aDependencyIsBuiltBeforeTheRolloutAndDestroyedAfterIt() {
    TestBlock image = block("i", "triggers_replace = var.v");
    TestBlock fleet = block("m", "count = 2; triggers_replace = [var.v, $i.id]").rolling("");
    assertThat(rolled(image.createdFirst(), fleet)).isEqualTo("+i -m0 +m0 -m1 +m1 -i");
    assertThat(rolled(block("i", "input = var.v"), fleet)).isEqualTo("-m0 +m0 -m1 +m1");

    changed(block("i", ""), fleet);
    configure(block("m", "count = 2; triggers_replace = var.v").rolling(""));
    assertThat(apply()).isEqualTo("-m0 +m0 -m1 +m1 -i");

    changed(image, fleet);
    assertThatThrownBy(stack::plan)
        .hasMessageContaining("Set create_before_destroy = true on terraform_data.i");
  }

  @Test
  void refusesAnOutsideBlockInTheMiddleOfAGroupUnlessItStays() {
    TestBlock last = block("s", REPLACED + "; depends_on = [$x]").rolling(GROUP);
    assertThat(rolled(MACHINE.rolling(GROUP), block("x", "depends_on = [$m]"), last))
        .startsWith("-s0 -m0 +m0 +s0 ");
    changed(MACHINE.rolling(GROUP), block("x", "input = $m[*].id"), last);
    assertThatThrownBy(stack::plan)
        .hasMessageContaining("x must come after terraform_data.m and before terraform_data.s");
  }

  @Test
  void refusesASetUpBlockThatIsLeftOutOfTheGroup() {
    for (TestBlock setup : List.of(SETUP, SETUP.rolling(""), SETUP.createdFirst())) {
      changed(MACHINE.rolling(""), setup);
      assertThatThrownBy(stack::plan).hasMessageContaining("rollout { group = \"m\" }");
    }
  }

  @Test
  void oneBatchNeedsNoRefusal() {
    changed(MACHINE.rolling(""), SETUP.rolling(""));
    List<InstanceAddress> one = List.of(InstanceAddress.parse("terraform_data.m[1]"));
    Plan plan =
        stack
            .set("v", "1")
            .plan(new PlanOptions(false, false, one, List.of(), true, false, false, null, null));
    assertThat(stack.apply(plan)).containsExactly("-s1", "-m1", "+m1", "+s1");
  }

  @Test
  void aTargetLimitsTheMembersButNotWhatAPercentageIsOf() {
    changed(block("m", "count = 4; triggers_replace = var.v").rolling("batch = \"50%\""));
    List<Target> targets =
        Stream.of(0, 2, 3).map(key -> Target.parse("terraform_data.m[" + key + "]")).toList();
    Plan plan =
        stack.plan(
            new PlanOptions(false, false, List.of(), targets, true, false, false, null, null));
    assertThat(stack.apply(plan)).containsExactly("-m0", "-m2", "+m0", "+m2", "-m3", "+m3");
  }

  @Test
  void aDependentOfTheWholeFleetWaitsForItAndThePlanSaysSo() {
    changed(MACHINE.rolling(""), block("x", "triggers_replace = $m[*].id"));
    Plan plan = stack.plan();
    assertThat(plan.warnings()).singleElement().asString().contains("before the first batch");
    assertThat(new Replacements(plan).createAfter(0)).isEmpty();
    assertThat(apply()).isEqualTo("-x -m0 +m0 -m1 +m1 -m2 +m2 +x");
  }

  @Test
  void rolloutsThatDependOnEachOtherGoInTurn() {
    assertThat(
            rolled(
                MACHINE.rolling("batch = 2"),
                block("w", REPLACED + "; depends_on = [$m]").rolling("")))
        .isEqualTo("-m0 -m1 +m0 +m1 -m2 +m2 -w0 +w0 -w1 +w1 -w2 +w2");
  }

  @Test
  void aConditionIsJudgedInItsBatch() {
    String rule =
        "postcondition {; condition = self.id != \"\" && (count.index != 1 || var.v == \"1\" || self.id == \"x\"); error_message = \"bad\"; };";
    assertThat(rolled(new TestBlock("m", REPLACED, rule).rolling("")))
        .startsWith("-m0 +m0 -m1 +m1 ")
        .contains("fails its postcondition")
        .doesNotContain("-m2");
  }

  @Test
  void anInstanceThatItsBlocksStepsNameGoesFirst() {
    String join = "; provisioner \"local-exec\" {; command = \"join${substr($m[2].id, 0, 0)}\"; }";
    assertThat(rolled(block("m", REPLACED + join).rolling("")))
        .isEqualTo("-m2 join +m2 -m0 join +m0 -m1 join +m1");
  }

  @Test
  void aDeferredDataSourceBetweenTwoBlocksRollsWithThem() {
    stack = TestStack.withCloud(folder);
    stack.write(
        "data.tf",
        """
        data "cloud_echo" "d" {
          count = 3
          value = terraform_data.m[count.index].id
        }
        """);
    configure(
        MACHINE.rolling(GROUP),
        block("s", "count = 3; triggers_replace = data.cloud_echo.d[count.index].echo")
            .rolling(GROUP));
    apply();
    stack.set("v", "2");
    assertThat(apply()).isEqualTo("-s0 -m0 +m0 +s0 -s1 -m1 +m1 +s1 -s2 -m2 +m2 +s2");
    assertThat(stack.plan().hasChanges()).isFalse();
  }

  @Test
  void aLargeFleetTakesAFixedNumberOfTasksAndEdgesForEachBatch() {
    stack = new TestStack(folder).set("n", "500");
    configure(MACHINE.rolling(GROUP), SETUP.rolling(GROUP));
    Plan plan = stack.plan();
    assertThat(plan.tasks()).hasSize(1002).allMatch(task -> task.waitsFor().size() <= 1);
    assertThat(new RolloutMembers(plan).of(21))
        .contains(new RolloutMembers.Position(0, 10, "g[10]"));
  }

  private String rolled(TestBlock... blocks) {
    changed(blocks);
    return apply();
  }

  /** A stack that was made without rollouts, and whose variable has changed since. */
  private void changed(TestBlock... blocks) {
    stack = new TestStack(folder);
    configure(
        Stream.of(blocks).map(one -> block(one.name(), one.arguments())).toArray(TestBlock[]::new));
    stack.apply();
    configure(blocks);
    stack.set("v", "2");
  }

  private void configure(TestBlock... blocks) {
    stack.configure(TestBlock.configuration(blocks));
  }

  private String apply() {
    return String.join(" ", stack.apply());
  }
}
