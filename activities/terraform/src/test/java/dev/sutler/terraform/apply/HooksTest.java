package dev.sutler.terraform.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.SshConnection;
import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.planner.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HooksTest {
  private static final String NAMED =
      """
      variable "name" {}
      variable "zone" { default = "east" }
      resource "terraform_data" "a" {
        provisioner "local-exec" {
          when    = destroy
          command = <<-EOT
            remove ${var.name}
          EOT
        }
      }
      """;

  private TestStack stack;
  private Path folder;

  @BeforeEach
  void openStack(@TempDir Path temporary) {
    folder = temporary;
    stack = new TestStack(folder);
  }

  @Test
  void aHookOutlivesItsBlockAndVariables() {
    stack.configure(NAMED).set("name", "old").apply();
    assertThat(stack.configure("").plan().changes().get(0).hooksStored()).isTrue();
    assertThat(stack.apply()).containsExactly("remove old\n");
  }

  @Test
  void anEditedHookKeepsItsOldValuesAndGainsNewOnes() {
    stack.configure(NAMED).set("name", "old").apply();
    stack.configure(NAMED.replace("remove", "drop ${var.zone}")).set("name", "new").apply();
    assertThat(stack.set("zone", "west").destroy()).containsExactly("drop east old\n");
  }

  @Test
  void aSecretIsTodaysEvenInsideALocal() {
    String text =
        NAMED.replace("${var.name}", "${local.login}")
            + "locals { login = \"${var.zone}:${var.name}\" }";
    stack.configure(text).setSecret("name", "expired").apply();
    assertThat(stack.setSecret("name", "rotated").set("zone", "west").destroy())
        .containsExactly("remove east:rotated\n");
    assertThat(stack.steps().get(0).step().secrets())
        .singleElement()
        .asString()
        .contains("rotated");
  }

  @Test
  void credentialsAreTodaysAndFilesAreKept() throws IOException {
    stack
        .write("key", "the key")
        .write("bye.sh", "echo bye")
        .set("host", "old")
        .set("password", "old");
    stack
        .configure(
            """
            variable "host" {}
            variable "password" {}
            variable "key" { default = "key" }
            resource "terraform_data" "a" {
              connection {
                host        = var.host
                password    = var.password
                private_key = file(var.key)
              }
              provisioner "remote-exec" {
                when   = destroy
                script = "bye.sh"
              }
            }
            """)
        .apply();
    Files.delete(folder.resolve("key"));
    Files.delete(folder.resolve("bye.sh"));
    stack
        .configure("variable \"host\" {}\nvariable \"password\" {}")
        .set("host", "new")
        .set("password", "new")
        .apply();

    StepAction.RemoteExec hook = (StepAction.RemoteExec) stack.steps().get(0).step().action();
    assertThat(hook.connection())
        .extracting(
            HostConnection::host,
            way -> ((SshConnection) way).target().password(),
            way -> ((SshConnection) way).target().privateKey())
        .containsExactly("old", "new", "the key");
    assertThat(hook.scripts()).containsExactly(new StepContent.Text("echo bye"));
  }

  @Test
  void aTaintedInstanceRunsOnlyTheHooksThatAskForIt() {
    stack
        .configure(
            """
            resource "terraform_data" "a" {
              provisioner "local-exec" { command = "fail" }
              provisioner "local-exec" {
                when    = destroy
                command = "ordinary"
              }
              provisioner "local-exec" {
                when       = destroy
                on_tainted = true
                command    = "always"
              }
            }
            """)
        .apply();
    Plan skipping =
        stack.plan(
            new PlanOptions(true, false, List.of(), List.of(), true, true, false, null, null));
    assertThat(skipping.changes().get(0).hooks()).isEmpty();
    assertThat(stack.destroy()).containsExactly("always");
  }

  @Test
  void eachInstanceStoresOnlyItsOwnPartOfALargeResource() {
    stack
        .configure(
            """
            resource "terraform_data" "vm" {
              count = 1000
              input = "vm${count.index}"
            }
            resource "terraform_data" "dns" {
              count = 1000
              provisioner "local-exec" {
                when    = destroy
                command = "forget ${terraform_data.vm[count.index].output}"
              }
            }
            """)
        .apply();
    assertThat(stack.plan().updatedRecords()).isEmpty();
    assertThat(stack.state().instances().get(7).hooks().values().values())
        .extracting(Value::size)
        .containsExactly(1);
    assertThat(stack.configure("").apply()).hasSize(1000).contains("forget vm0", "forget vm999");
  }
}
