package dev.sutler.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.Stage;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReadyInstancesTest {

  /** Walks a random graph, saving and resuming at random moments as continue-as-new does. */
  @Property(tries = 200, seed = "20240")
  void takesOnEachInstanceOnceAndOnlyAfterAllBeforeItHaveSucceeded(@ForAll long seed) {
    Random random = new Random(seed);
    PlanOutline plan = new PlanOutline("", "", false, 10, randomStages(random));
    int[] succeeded = new int[plan.stages().size()];
    int[] taken = new int[plan.stages().size()];
    ReadyInstances frontier = new ReadyInstances(plan.stages());

    for (ReadyInstances.Slice slice = frontier.next(); slice != null; slice = frontier.next()) {
      assertThat(mayBegin(plan, slice.position(), succeeded)).isTrue();
      assertThat(slice.offset()).isEqualTo(taken[slice.position()]);
      taken[slice.position()] += slice.size();
      boolean success = random.nextInt(10) > 0;
      succeeded[slice.position()] += success ? slice.size() : 0;
      frontier.ended(slice, success);
      if (random.nextBoolean()) {
        frontier = new ReadyInstances(plan.stages(), frontier.started(), frontier.failed());
      }
    }

    for (int position = 0; position < taken.length; position++) {
      assertThat(taken[position])
          .isEqualTo(mayBegin(plan, position, succeeded) ? plan.stages().get(position).size() : 0);
    }
  }

  @Test
  void aStageThatToleratesAFailureBeginsOnceTheOtherHasEnded() {
    List<Stage> stages =
        List.of(
            new Stage("destroy", 0, 1, 1, true, List.of(), List.of()),
            new Stage("create", 1, 1, 1, true, List.of(0), List.of(0)));
    ReadyInstances frontier = new ReadyInstances(stages);
    ReadyInstances.Slice destroy = frontier.next();
    assertThat(frontier.next()).isNull();

    frontier.ended(destroy, false);

    assertThat(frontier.next().stage().title()).isEqualTo("create");
  }

  private static boolean mayBegin(PlanOutline plan, int position, int[] succeeded) {
    return plan.stages().get(position).after().stream()
        .allMatch(
            before ->
                succeeded[before] == plan.stages().get(before).size()
                    && mayBegin(plan, before, succeeded));
  }

  private static List<Stage> randomStages(Random random) {
    return IntStream.range(0, 10)
        .mapToObj(
            position ->
                new Stage(
                    "",
                    0,
                    random.nextInt(6),
                    2,
                    true,
                    IntStream.range(0, position)
                        .filter(before -> random.nextInt(5) == 0)
                        .boxed()
                        .toList(),
                    List.of()))
        .toList();
  }
}
