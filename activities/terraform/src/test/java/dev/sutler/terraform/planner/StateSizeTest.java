package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.value.Heap;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StateSize;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One string is shared by all that hold it, so these take little memory whatever the limit. */
class StateSizeTest {
  private static final int MIB = 1 << 20;
  private static final long LIMIT_IN_MIB = Heap.stateSize() / MIB;
  private static final String LOCALS = "locals { mib = format(\"%" + MIB + "s\", \"\") }\n";
  private static final String REFUSAL = "passes the limit of " + LIMIT_IN_MIB + " MiB";

  @TempDir Path folder;

  @Test
  void refusesManyLargeInstancesInThePlan() {
    TestStack stack =
        new TestStack(folder)
            .configure(
                LOCALS
                    + """
                    resource "terraform_data" "large" {
                      count = %d
                      input = local.mib
                    }
                    """
                        .formatted(LIMIT_IN_MIB / 2));
    assertThatThrownBy(stack::plan).hasMessageContaining(REFUSAL).hasMessageContaining("large[");
  }

  @Test
  void refusesLargeOutputsInThePlan() {
    TestStack stack =
        new TestStack(folder)
            .configure(
                LongStream.range(0, LIMIT_IN_MIB)
                    .mapToObj(n -> "output \"o" + n + "\" { value = local.mib }\n")
                    .collect(Collectors.joining("", LOCALS, "")));
    assertThatThrownBy(stack::plan).hasMessageContaining(REFUSAL);
  }

  @Test
  void refusesWhatThePlanCouldNotKnowBeforeItIsMade() {
    TestStack stack =
        new TestStack(folder)
            .configure(
                LOCALS
                    + """
                    resource "terraform_data" "seed" {}
                    resource "terraform_data" "late" {
                      input = [for n in range(%d) : terraform_data.seed.id == "" ? "" : local.mib]
                    }
                    """
                        .formatted(LIMIT_IN_MIB * 3 / 4));
    assertThat(String.join("\n", stack.apply())).contains(REFUSAL);
    assertThat(stack.state().instances()).hasSize(1);
  }

  @Test
  void aStateThatIsPastTheLimitMayStayButNotGrow() {
    OutputValue mib = new OutputValue(Value.of(" ".repeat(MIB)), false);
    Map<String, OutputValue> outputs =
        LongStream.range(0, LIMIT_IN_MIB + 1)
            .boxed()
            .collect(Collectors.toMap(n -> "o" + n, n -> mib));
    StateSize size = StateSize.after(new State(List.of(), outputs));

    outputs.forEach((name, output) -> size.require(name, output, null));
    assertThatThrownBy(() -> size.require("more", mib, null)).hasMessageContaining(REFUSAL);
  }
}
