package dev.sutler.terraform.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.planner.TestStack;
import dev.sutler.terraform.render.PlanText;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolloutSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3  | pause = null                | 1 1 1
          5  | batch = 2                   | 2 2 1
          5  | batch = "2"                 | 2 2 1
          3  | batch = 1e30                | 3
          10 | batch = "25%"               | 2 2 2 2 2
          3  | batch = "1%"                | 1 1 1
          16 | batch = "37.5%"             | 6 6 4
          20 | batch = [1, 5, "30%"]       | 1 5 6 6 2
          4  | batch = tolist([1, "100%"]) | 1 3
          4  | batch = local.half          | 2 2
          """)
  void cutsTheBatches(int count, String setting, String sizes) {
    assertThat(fleet(count, setting).plan().rollouts().get(0).batches())
        .extracting(batch -> String.valueOf(batch.members().size()))
        .containsExactly(sizes.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          batch = 0              | a whole number of 1 or more
          batch = -1             | a whole number of 1 or more
          batch = 1.5            | a whole number of 1 or more
          batch = true           | a whole number of 1 or more
          batch = [1, null]      | a whole number of 1 or more
          batch = [[1]]          | a whole number of 1 or more
          batch = toset([1, 2])  | a whole number of 1 or more
          batch = "0%"           | above "0%"
          batch = "150%"         | at most "100%"
          batch = []             | at least one size
          batch = sensitive(2)   | cannot be sensitive
          batch = count.index    | count.index has a value only
          batch = var.nowhere    | No variable "nowhere"
          max_failures = -1      | a whole number is needed
          max_failures = "10%"   | a whole number is needed
          pause = 30             | a duration with its unit
          pause = "aproval"      | write "approval"
          group = ""             | a name such as
          group = "a b"          | a name such as
          """)
  void validationPlacesEachBadValue(String setting, String message) {
    assertThat(problems(fleet(2, setting)))
        .singleElement()
        .asString()
        .contains("main.tf:5:", message);
  }

  @Test
  void aSettingMustBeKnownToThePlan() {
    TestStack stack =
        fleet(2, "batch = length(terraform_data.other.id)")
            .write("other.tf", "resource \"terraform_data\" \"other\" {}");
    assertThat(stack.validate()).isEmpty();
    assertThatThrownBy(stack::plan).hasMessageContaining("must be known when the plan is made");
  }

  @Test
  void refusesAMisshapenOrMisplacedBlock() {
    assertThatThrownBy(fleet(2, "batches = 1")::plan)
        .hasMessageContaining("Did you mean \"batch\"");
    assertThatThrownBy(fleet(2, "}\nrollout {")::plan)
        .hasMessageContaining("already a rollout block");
    TestStack data =
        new TestStack(folder)
            .configure("data \"cloud_echo\" \"x\" {\nlifecycle {\nrollout {}\n}\n}");
    assertThatThrownBy(data::plan).hasMessageContaining("\"rollout\" has no meaning");
  }

  @Test
  void anyBlockOfAGroupGivesASettingAndNoneContradictsIt() {
    TestStack stack = fleet(4, "group = \"g\"\nbatch = 2\nmax_failures = 1");
    stack.write(
        "more.tf", block("more", "count = 4", "group = \"g\"\nbatch = [2]\npause = \"90s\""));
    PlannedRollout rollout = stack.plan().rollouts().get(0);
    assertThat(rollout.maxFailures()).isEqualTo(1);
    assertThat(rollout.pause()).isEqualTo(new BatchPause.Timed(90_000));
    assertThat(rollout.batches().get(1).members()).containsExactly("g[2]", "g[3]");

    stack.write("more.tf", block("more", "count = 4", "group = \"g\"\nbatch = 3"));
    assertThat(problems(stack)).singleElement().asString().contains("another \"batch\" at");
    stack.write("more.tf", block("more", "for_each = toset([\"a\"])", "group = \"g\""));
    assertThat(problems(stack)).singleElement().asString().contains("has count", "has for_each");
  }

  @Test
  void aModulesInstancesRollAsOneFleetWithOneSetting() {
    TestStack stack = new TestStack(folder);
    stack.write(
        "m/main.tf", "variable \"size\" {}\n" + block("web", "count = 2", "batch = var.size"));
    stack.configure("module \"m\" {\nsource = \"./m\"\ncount = 2\nsize = \"75%\"\n}");
    assertThat(stack.plan().rollouts().get(0).batches().get(1).members())
        .containsExactly("module.m[1].terraform_data.web[1]");
    stack.configure("module \"m\" {\nsource = \"./m\"\ncount = 2\nsize = count.index + 1\n}");
    assertThatThrownBy(stack::plan).hasMessageContaining("differs between the instances");
  }

  @Test
  void jsonAndOverrideFilesGiveRollouts() {
    TestStack stack = fleet(4, "batch = 1\npause = \"1m\"");
    stack.write(
        "override.tf.json",
        """
        {"resource": {"terraform_data": {"web": {"lifecycle": {"rollout": {"batch": ["${local.half}"]}}}}}}
        """);
    PlannedRollout rollout = stack.plan().rollouts().get(0);
    assertThat(rollout.batches()).hasSize(2);
    assertThat(rollout.pause()).isEqualTo(new BatchPause.None());
  }

  @Test
  void thePlanShowsManyBatchesBrieflyAndInFullAsJson() {
    TestStack stack = fleet(1004, "batch = [5, 1]\npause = \"90s\"");
    assertThat(PlanText.render(stack.plan(), new WorkspaceId("shop", "default"), false))
        .contains(
            """
            Rollout terraform_data.web: 1000 batches, with a pause of 1m30s between them. It stops at the first failure.
              batch 1 of 1000: terraform_data.web[0] ... terraform_data.web[4] (5 in all)
              batch 2 of 1000: terraform_data.web[5]
            """,
            """
              batch 8 of 1000: terraform_data.web[11]
              ... 990 more batches
              batch 999 of 1000: terraform_data.web[1002]
            """);
    assertThat(fleet(2, "pause = \"approval\"").json().get("sutler_rollouts"))
        .hasToString(
            "[{\"name\":\"terraform_data.web\",\"max_failures\":0,\"pause\":\"approval\","
                + "\"batches\":[[\"terraform_data.web[0]\"],[\"terraform_data.web[1]\"]]}]");
  }

  @Test
  void theDigestCoversWhatIsShownOfARollout() {
    assertThat(
            Stream.of("", "batch = 2", "max_failures = 1", "pause = \"1s\"", "pause = \"2s\"")
                .map(setting -> fleet(4, setting).plan().digest()))
        .doesNotHaveDuplicates();
  }

  private TestStack fleet(int count, String settings) {
    return new TestStack(folder)
        .configure(block("web", "count = " + count, settings) + "locals { half = \"50%\" }");
  }

  private static String block(String name, String repetition, String settings) {
    return "resource \"terraform_data\" \"%s\" {\n%s\nlifecycle {\nrollout {\n%s\n}\n}\n}\n"
        .formatted(name, repetition, settings);
  }

  private static List<String> problems(TestStack stack) {
    return stack.validate().stream()
        .map(problem -> problem.range() + " " + problem.detail())
        .toList();
  }
}
