package dev.sutler.terraform.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.RetryPolicy;
import dev.sutler.base.step.SshConnection;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.planner.TestStack;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.OutputValue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest {
  private static final PlanOptions REPAIR =
      new PlanOptions(false, true, List.of(), List.of(), true, false, false, null, null);
  private static final String FOUR_STEPS =
      """
      variable "size" { default = "s" }
      variable "second" { default = "two" }
      variable "third" { default = "fail" }
      resource "terraform_data" "a" {
        input = var.size
        provisioner "local-exec" {
          command    = "fail but go on"
          on_failure = continue
        }
        provisioner "local-exec" { command = var.second }
        provisioner "local-exec" { command = var.third }
        provisioner "local-exec" { command = "four ${self.output}" }
      }
      """;

  private TestStack stack;

  @BeforeEach
  void openStack(@TempDir Path folder) {
    stack = new TestStack(folder);
  }

  @Test
  void connectionsMergeSettingBySettingOverTheDefaults() {
    stack
        .configure(
            """
            resource "terraform_data" "a" {
              connection {
                host     = "first"
                password = "hunter2"
              }
              provisioner "remote-exec" {
                connection { host = "second" }
                inline  = ["a", ""]
                capture = "out"
                timeout = "1m30s"
                retry { delay = "200ms" }
              }
            }
            """)
        .apply();
    HostConnection connection =
        new SshConnection(
            new SshConnection.Hop("second", 22, "root", "hunter2", null, null, null),
            null,
            null,
            new SshConnection.Agent(false, null, true),
            false,
            Duration.ofMinutes(5),
            null);
    StepAction action =
        new StepAction.RemoteExec(
            connection, List.of(new StepContent.Text("a\n\n")), Map.of(), null, false);
    RetryPolicy retry = new RetryPolicy(3, Duration.ofMillis(200), Duration.ofMinutes(1));
    assertThat(stack.steps().get(0).step())
        .isEqualTo(
            new Step(
                action, retry, false, Duration.ofSeconds(90), null, "out", List.of("hunter2")));
    assertThat(stack.steps().get(0).captureSensitive()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "echo ${var.token} aloud"                                 | s3cret
          local.command                                             | s3cret
          format("echo %s", var.token)                              | s3cret
          "echo ${var.token} ${upper(var.token)}"                   | s3cret S3CRET
          join(" ", [for t in [var.token] : "x${base64encode(t)}"]) | s3cret czNjcmV0
          "echo ${sensitive("literal")}"                            | literal
          "echo ${self.output}"                                     | s3cret
          """)
  void masksSecretsAndWhatIsMadeOfThemButNotTheWordsAround(String command, String secrets) {
    stack
        .configure(
            """
            variable "token" { sensitive = true }
            locals { command = "login ${var.token} now" }
            resource "terraform_data" "a" {
              input = var.token
              provisioner "local-exec" { command = COMMAND }
            }
            """
                .replace("COMMAND", command))
        .set("token", "s3cret");
    assertThat(stack.plan().changes().get(0).steps().get(0).label())
        .doesNotContain(secrets.split(" ", -1));
    stack.apply();
    assertThat(stack.steps().get(0).step().secrets())
        .containsExactlyInAnyOrder(secrets.split(" ", -1));
    assertThat(stack.steps().get(0).captureSensitive()).isTrue();
  }

  @Test
  void aTemplatesLineIsMaskedWholeOnlyIfItTransformsASecret() {
    stack
        .write("t.sh", "echo hello\nlogin ${token}\nauth ${base64encode(token)}\n")
        .set("token", "s3cret");
    stack
        .configure(
            """
            variable "token" { sensitive = true }
            resource "terraform_data" "a" {
              provisioner "local-exec" { command = templatefile("t.sh", { token = var.token }) }
            }
            """)
        .apply();
    assertThat(stack.steps().get(0).step().secrets())
        .containsExactlyInAnyOrder("s3cret", "auth czNjcmV0");
  }

  @Test
  void aCaptureFeedsLaterStepsAndOtherResources() {
    stack.configure(
        """
        resource "terraform_data" "a" {
          for_each = { k = "v" }
          provisioner "local-exec" {
            command = "${each.key}${each.value}"
            capture = "word"
          }
          provisioner "local-exec" { command = "again ${self.captured.word}" }
        }
        resource "terraform_data" "b" { input = terraform_data.a["k"].captured.word }
        output "word" { value = terraform_data.b.output }
        """);
    assertThat(stack.apply()).containsExactly("kv", "again kv");
    assertThat(stack.state().outputs())
        .containsEntry("word", new OutputValue(Value.of("kv"), false));
    assertThat(stack.plan().hasChanges()).isFalse();
  }

  @Test
  void aRepairKeepsTheInstanceAndGoesOnFromTheFailure() {
    stack.configure(FOUR_STEPS).apply();
    String id = stack.state().instances().get(0).id();
    assertThat(stack.apply(stack.set("third", "three").plan(REPAIR)))
        .containsExactly("three", "four s");
    assertThat(stack.state().instances()).extracting(Instance::id).containsExactly(id);
    assertThat(stack.plan().hasChanges()).isFalse();
  }

  @Test
  void aRepairUpdatesFirstAndStartsAtAStepThatHasChanged() {
    stack.configure(FOUR_STEPS).apply();
    stack.set("size", "xl").set("second", "deux").set("third", "three");
    assertThat(stack.apply(stack.plan(REPAIR))).containsExactly("deux", "three", "four xl");
  }
}
