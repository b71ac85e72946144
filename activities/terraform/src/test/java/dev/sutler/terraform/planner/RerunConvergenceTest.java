package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.terraform.state.InstanceStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays random edits and failures against a model that knows each step by name. */
class RerunConvergenceTest {
  /** A step of the block, with what the host last got from it. */
  private static final class Modelled {
    final String name;
    final boolean repeatable;
    int version;
    int done = -1;
    boolean owed;

    Modelled(String name, boolean repeatable) {
      this.name = name;
      this.repeatable = repeatable;
    }

    String command() {
      return name + " " + version;
    }
  }

  @TempDir Path folder;
  private final List<Modelled> steps = new ArrayList<>();
  private int named;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void runsExactlyWhatIsDue(long seed) {
    Random random = new Random(seed);
    TestStack stack = new TestStack(folder);
    IntStream.range(0, 4).forEach(any -> add(random));
    stack.configure(configuration()).apply();
    steps.forEach(step -> step.done = step.version);

    for (int round = 0; round < 40; round++) {
      IntStream.range(0, random.nextInt(3)).forEach(any -> edit(random));
      String failing = random.nextInt(3) == 0 ? pick(random).command() : "";

      assertThat(stack.configure(configuration()).failing(failing::equals).apply())
          .as("round %d", round)
          .isEqualTo(expectedRun(failing));
      boolean owes = steps.stream().anyMatch(step -> step.owed);
      assertThat(stack.state().instances().get(0).status())
          .isEqualTo(owes ? InstanceStatus.OUTDATED : InstanceStatus.READY);
      assertThat(stack.plan().hasChanges()).isEqualTo(owes);
    }
  }

  private List<String> expectedRun(String failing) {
    List<Modelled> due =
        steps.stream()
            .filter(step -> step.repeatable)
            .dropWhile(step -> !step.owed && step.done == step.version)
            .toList();
    due.forEach(step -> step.owed = true);
    List<String> run = new ArrayList<>();
    for (Modelled step : due) {
      run.add(step.command());
      if (step.command().equals(failing)) {
        break;
      }
      step.owed = false;
      step.done = step.version;
    }
    return run;
  }

  private void edit(Random random) {
    Modelled step = pick(random);
    switch (random.nextInt(5)) {
      case 0 -> add(random);
      case 1 -> {
        steps.remove(step);
        if (steps.size() > 2 && random.nextBoolean()) {
          return;
        }
        steps.add(random.nextInt(steps.size() + 1), step);
      }
      // Few versions, so that values often change back.
      default -> step.version = random.nextInt(3);
    }
  }

  private void add(Random random) {
    steps.add(random.nextInt(steps.size() + 1), new Modelled("s" + named++, random.nextInt(4) > 0));
  }

  private Modelled pick(Random random) {
    return steps.get(random.nextInt(steps.size()));
  }

  private String configuration() {
    StringBuilder locals = new StringBuilder();
    StringBuilder blocks = new StringBuilder();
    for (Modelled step : steps) {
      locals.append("%s = %d\n".formatted(step.name, step.version));
      blocks.append(
          "provisioner \"local-exec\" {\nwhen = %s\ncommand = \"%s ${local.%s}\"\n}\n"
              .formatted(step.repeatable ? "change" : "create", step.name, step.name));
    }
    return "locals {\n%s}\nresource \"terraform_data\" \"vm\" {\n%s}\n".formatted(locals, blocks);
  }
}
