package dev.sutler.terraform.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.terraform.graph.BlockRelations;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.RolloutMembers;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.planner.TestStack;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Over random configurations, a plan is either refused or keeps every promise of order. */
class RandomRolloutsTest {
  private static final int SEEDS = 120;

  @TempDir Path folder;

  @Test
  void everyOrderThatIsPlannedIsSound() {
    int rolled = 0;
    int refused = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 7919L);
      TestBlock[] blocks = blocks(random);
      String text = TestBlock.configuration(blocks);
      TestStack stack = new TestStack(folder);
      stack.configure(text.replaceAll("(?s)rollout \\{.*?}", "")).apply();
      stack.configure(text).set("v", "2").set("n", pick(random, "2", "3", "3", "4"));
      Plan plan;
      try {
        plan = stack.plan();
      } catch (DiagnosticsException e) {
        assertThat(e.diagnostics().stream().filter(Diagnostic::isError))
            .as(text)
            .allMatch(problem -> problem.code().startsWith("rollout-") && problem.range() != null)
            .noneMatch(problem -> problem.detail().contains("wait for each other"));
        refused++;
        continue;
      }
      rolled += plan.rollouts().isEmpty() ? 0 : 1;
      new Order(plan, stack, text).check();
      assertThat(stack.apply(plan)).as(text).allMatch(line -> line.matches("[+-]b\\d+"));
      // A member that had read an old value of another would show as a change now.
      assertThat(stack.changes(PlanOptions.APPLY)).as(text).isEmpty();
    }
    assertThat(rolled).isGreaterThan(SEEDS / 4);
    assertThat(refused).isGreaterThan(SEEDS / 10);
  }

  private static TestBlock[] blocks(Random random) {
    TestBlock[] blocks = new TestBlock[2 + random.nextInt(4)];
    for (int i = 0; i < blocks.length; i++) {
      boolean counted = random.nextInt(4) > 0;
      List<String> values = new ArrayList<>(List.of(pick(random, "var.v", "var.v", "0")));
      List<String> awaited = new ArrayList<>();
      for (int earlier = 0; earlier < i; earlier++) {
        String name = "$b" + earlier;
        String key =
            counted
                ? pick(random, "[count.index]", "[count.index]", "[count.index]", "[0]", "[*]")
                : "[*]";
        switch (random.nextInt(5)) {
          case 0 -> awaited.add(name);
          case 1, 2 ->
              values.add(
                  name
                      + (blocks[earlier].arguments().startsWith("count") ? key : "")
                      + pick(random, ".id", ".output"));
          default -> {}
        }
      }
      TestBlock block =
          TestBlock.block(
              "b" + i,
              "%s%s = %s; depends_on = %s"
                  .formatted(
                      counted ? "count = var.n; " : "",
                      pick(random, "input", "triggers_replace"),
                      values,
                      awaited));
      if (random.nextInt(5) == 0) {
        block = block.createdFirst();
      }
      if (counted && random.nextInt(4) > 0) {
        block =
            block.rolling(
                pick(random, "group = \"g\"", "group = \"g\"", "group = \"h\"; batch = 2", ""));
      }
      blocks[i] = block;
    }
    return blocks;
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** What must have ended before each operation begins, by the edges and by the batches. */
  private static final class Order {
    private final List<Operation> operations;
    private final RolloutMembers members;
    private final ValidatedConfiguration validated;
    private final BlockRelations relations;
    private final String text;
    private final List<BitSet> before = new ArrayList<>();
    private final List<Integer> taskOf = new ArrayList<>();

    Order(Plan plan, TestStack stack, String text) {
      this.operations = plan.operations();
      this.members = new RolloutMembers(plan);
      this.validated = ValidatedConfiguration.of(stack.inputs());
      this.relations = new BlockRelations(validated, stack.state());
      this.text = text;
      for (Task task : plan.tasks()) {
        int index = before.size();
        BitSet earlier = new BitSet();
        task.waitsFor().forEach(earlier::set);
        for (PlannedRollout rollout : plan.rollouts()) {
          if (index == rollout.exitTask()) {
            earlier.set(rollout.entryTask(), index);
          }
          for (PlannedRollout.Batch batch : rollout.batches()) {
            if (index >= batch.firstTask() && index < batch.firstTask() + batch.taskCount()) {
              assertThat(task.waitsFor()).allMatch(other -> other >= batch.firstTask());
              earlier.set(rollout.entryTask(), batch.firstTask());
            }
          }
        }
        earlier.stream().boxed().toList().forEach(other -> earlier.or(before.get(other)));
        before.add(earlier);
        task.operations().forEach(operation -> taskOf.add(index));
      }
    }

    void check() {
      assertThat(operations).doesNotHaveDuplicates();
      for (int one = 0; one < operations.size(); one++) {
        for (int other = 0; other < operations.size(); other++) {
          if (mustPrecede(one, other) && !before.get(taskOf.get(other)).get(taskOf.get(one))) {
            throw new AssertionError(
                operations.get(one) + " must precede " + operations.get(other) + " in\n" + text);
          }
        }
      }
    }

    private boolean mustPrecede(int one, int other) {
      Operation first = operations.get(one);
      Operation second = operations.get(other);
      BlockAddress block = first.address().block();
      if (first.address().equals(second.address())) {
        assertThat(members.of(one))
            .as("one batch for a replacement in " + text)
            .isEqualTo(members.of(other));
        return one != other && first.removes() != relations.createsBeforeDestroying(block);
      }
      Optional<Integer> rollout = members.of(one).map(RolloutMembers.Position::rollout);
      Optional<Integer> otherRollout = members.of(other).map(RolloutMembers.Position::rollout);
      boolean together = rollout.isPresent() && rollout.equals(otherRollout);
      if (together && !first.address().key().equals(second.address().key())) {
        return members.of(one).orElseThrow().batch() < members.of(other).orElseThrow().batch();
      }
      if (!first.removes() && !second.removes()) {
        Set<InstanceKey> keys =
            validated.graph().instanceDependencies(second.address().block()).get(block);
        return keys != null
            && (keys.contains(InstanceKey.NONE) || keys.contains(first.address().key()));
      }
      boolean dependent = relations.dependentsOf(second.address().block()).contains(block);
      if (!first.removes() || !second.removes() || !dependent) {
        return false;
      }
      // A batch destroys its own old instances, whatever is left for after the rollout.
      return together
          || otherRollout.isEmpty()
          || (!relations.createsBeforeDestroying(block) && !awaitsARollout(block));
    }

    private boolean awaitsARollout(BlockAddress block) {
      return validated.block(block).orElseThrow().config().lifecycle().rollout().isPresent()
          || relations.dependentsOf(block).stream().anyMatch(this::awaitsARollout);
    }
  }
}
