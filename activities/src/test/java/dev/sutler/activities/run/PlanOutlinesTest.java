package dev.sutler.activities.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.schemas.Json;
import dev.sutler.workflows.api.Stage;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanOutlinesTest {
  @Test
  void refusesAPlanWhoseOutlineWouldNotFitAPayload() {
    List<Stage> fitting = Collections.nCopies(10_000, stage());

    PlanOutlines.requireFit(fitting);

    assertThat(Json.newMapper().valueToTree(fitting).toString()).hasSizeLessThan(2_000_000);
    assertThatThrownBy(() -> PlanOutlines.requireFit(Collections.nCopies(12_000, stage())))
        .hasMessageContaining("too many resource blocks");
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
