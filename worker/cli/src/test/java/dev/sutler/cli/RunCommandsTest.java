package dev.sutler.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.cli.User.Ended;
import dev.sutler.cli.User.Running;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.server.ConfiguredServices;
import dev.sutler.server.Stores;
import dev.sutler.server.local.TestHome;
import dev.sutler.server.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands against a whole local stack, which the first of them starts. */
class RunCommandsTest {
  private static final String CONFIGURATION =
      """
      variable "size" {
        default = "small"
      }
      variable "script" {
        default = "true"
      }
      resource "terraform_data" "vm" {
        input = var.size
        provisioner "local-exec" {
          command = "echo making $WHO ${var.size}; ${var.script}"
        }
      }
      output "size" {
        value = terraform_data.vm.output
      }
      output "token" {
        value     = ["hunter2"]
        sensitive = true
      }
      """;
  private static final String UNTIL_GO = "until test -e go; do sleep 0.05; done";

  private static TestHome home;
  private User user;

  @BeforeAll
  static void makeHome(@TempDir Path folder) throws IOException {
    home = new TestHome(folder);
  }

  @AfterAll
  static void stopStack() {
    home.close();
  }

  @BeforeEach
  void makeUser(@TempDir Path folder) {
    user = new User(folder, home.environment());
    user.write("main.tf", CONFIGURATION);
  }

  @Test
  void aPushedStateGainsItsDestroyHooksAtTheNextApply() {
    String resource = "resource \"terraform_data\" \"vm\" {\n%s}\n";
    user.write("main.tf", resource.formatted(""));
    succeeds("apply -auto-approve -stack=pulled-from");
    String file =
        succeeds("state pull -stack=pulled-from")
            .out()
            .replace("lineage\": \"", "lineage\": \"new-");
    user.write(
        "main.tf",
        resource.formatted(
            "provisioner \"local-exec\" {\n when = destroy\n command = \"echo farewell\"\n}\n"));

    assertThat(user.answer(file, "state push -").status()).isZero();
    assertThat(succeeds("apply -auto-approve").out()).contains("0 added");
    assertThat(succeeds("state pull").err()).contains("destroy hooks stay behind");
    user.write("main.tf", "locals {}\n");

    assertThat(succeeds("apply -auto-approve").out()).contains("(local-exec): farewell");
  }

  @Test
  void withJsonEveryLineIsAMessage() throws IOException {
    user.write(
        "main.tf",
        """
        resource "terraform_data" "vm" {
          provisioner "local-exec" {
            command = "echo try; test -e once || { touch once; exit 3; }"
            retry {
              attempts = 2
              delay    = "10ms"
            }
          }
          provisioner "local-exec" {
            command = "test -e mended"
          }
        }
        output "token" {
          value     = "hunter2"
          sensitive = true
        }
        """);
    assertThat(types(user.run("apply -json"))).isEqualTo("version diagnostic");
    assertThat(types(user.run("plan -json -no-such-flag"))).isEqualTo("version diagnostic");

    User.Ended failed = user.run("apply -json -auto-approve");

    assertThat(failed.status()).isOne();
    assertThat(types(failed))
        .isEqualTo(
            """
            version run_start planned_change change_summary outputs apply_start log \
            provision_start provision_progress provision_retry \
            provision_start provision_progress provision_complete \
            provision_start provision_errored apply_errored diagnostic run_complete""");
    assertThat(failed.out())
        .contains("\"step\":1,\"steps\":2,\"attempt\":2,\"attempts\":2", "\"status\":\"tainted\"");
    assertThat(succeeds("logs -json").out().lines().skip(1))
        .containsExactlyElementsOf(failed.out().lines().skip(1).toList());
    assertThat(succeeds("status").out()).containsPattern("vm +tainted +2 of 2 +1 of 1 +\\d+s");

    user.write("mended", "");
    User.Ended repaired = succeeds("apply -json -auto-approve -repair");

    assertThat(types(repaired))
        .endsWith(
            "apply_start provision_start provision_complete apply_complete change_summary outputs run_complete");
    assertThat(repaired.out()).contains("\"token\"").doesNotContain("hunter2");
  }

  private static String types(User.Ended ended) throws IOException {
    List<String> types = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (String line : ended.out().lines().toList()) {
      types.add(json.readTree(line).get("type").asText());
    }
    return String.join(" ", types);
  }

  @Test
  void editsNoStateWhileARunHoldsTheStack() {
    succeeds("apply -auto-approve");
    user.write("pulled.json", succeeds("state pull").out());
    succeeds("destroy -detach");

    for (String edit :
        List.of(
            "rm terraform_data.vm",
            "mv terraform_data.vm terraform_data.b",
            "push -force pulled.json")) {
      assertThat(user.run("state " + edit).err()).contains("is held by the run");
    }

    assertThat(succeeds("state show terraform_data.vm").out()).contains("small");
    succeeds("cancel");
  }

  @Test
  void showsThePlanTheOutputAndTheSummaryThenTheState() {
    user.environment.put("WHO", "ada's");

    Ended apply = succeeds("apply -auto-approve");

    assertThat(apply.out())
        .containsSubsequence(
            "terraform_data.vm",
            "1 to add",
            "terraform_data.vm (local-exec): making ada's small\n",
            "Resources: 1 added, 0 changed, 0 destroyed.",
            "size = \"small\"")
        .doesNotContain("hunter2", "\u001b");
    assertThat(succeeds("output -raw size").out()).isEqualTo("small");
    assertThat(succeeds("output -json token").out()).isEqualTo("[\"hunter2\"]\n");
    assertThat(succeeds("output").out()).contains("token").doesNotContain("hunter2");
    assertThat(user.run("output -raw token").err()).contains("Use -json");
    assertThat(user.run("output sise").err()).contains("\"size\"");
    assertThat(succeeds("state list terraform_data.vm").out()).isEqualTo("terraform_data.vm\n");
    assertThat(succeeds("state list -id=other").out()).isEmpty();
    assertThat(succeeds("show").out()).contains("terraform_data.vm", "small");
    assertThat(succeeds("status").out()).containsPattern("vm +ready +1. local-exec succeeded");
    assertThat(succeeds("destroy -auto-approve").out()).contains("1 destroyed");
    assertThat(succeeds("state list").out()).isEmpty();
  }

  @Test
  void aFailedStepIsExplainedAndAnnounced() throws IOException {
    Ended apply = user.run("apply -auto-approve -var script=false");

    assertThat(apply.status()).isEqualTo(1);
    assertThat(apply.err()).contains("Error: ", "terraform_data.vm");
    assertThat(apply.out())
        .containsPattern(
            "mended by `sutler repair -stack=\\S+ -workspace=default`:\n  terraform_data.vm\n");
    succeeds("untaint terraform_data.vm");
    assertThat(json("status -json").at("/instances/0/status").asText()).isEqualTo("ready");
    succeeds("taint terraform_data.vm");
    assertThat(succeeds("events").out())
        .containsSubsequence(
            "run.started", "resource.tainted", "run.failed", "untainted", "resource.tainted");
    assertThat(json("events -json").at("/data/sequence").asInt()).isEqualTo(1);
  }

  @Test
  void goesAheadOnlyOnAYes() {
    assertThat(user.answer("y\n", "apply").status()).isEqualTo(1);
    assertThat(user.run("apply").out()).contains("rejected");
    assertThat(user.answer("yes\n", "apply -input=false").err()).contains("-auto-approve");
    assertThat(succeeds("state list").out()).isEmpty();

    assertThat(user.answer("yes\r\n", "apply").out())
        .containsSubsequence("1 to add", "yes", "1 added");
  }

  @Test
  void theLastValueGivenWinsAndAMissingOneIsAskedFor() {
    user.write("more.tf", "variable \"zone\" {}\noutput \"zone\" { value = var.zone }\n");
    user.write("big.tfvars", "\uFEFFsize = \"filed\"\r\n");
    user.environment.put("TF_VAR_size", "inherited");

    assertThat(user.answer("west\n", "plan").out()).contains("var.zone", "west", "inherited");
    assertThat(user.answer("west\n", "plan -input=false").status()).isEqualTo(1);
    user.environment.put("TF_VAR_zone", "east");
    assertThat(succeeds("plan -var size=flag -var-file big.tfvars").out()).contains("\"filed\"");
    assertThat(succeeds("plan -var-file big.tfvars -var=size=flag").out()).contains("\"flag\"");
  }

  @Test
  void aSavedPlanIsAppliedOnceAndAsItWasMade() throws IOException {
    assertThat(user.run("plan -detailed-exitcode -out=saved -var size=large").status())
        .isEqualTo(2);
    assertThat(json("show -json saved").at("/resource_changes/0/change/actions/0").asText())
        .isEqualTo("create");
    assertThat(user.run("apply -stack=other saved").err()).contains("not other");

    assertThat(succeeds("apply saved").out()).contains("making large");

    assertThat(user.run("apply saved").status()).isEqualTo(1);
    succeeds("plan -detailed-exitcode -var size=large");
    succeeds("plan -destroy -out=last");
    assertThat(succeeds("apply last").out()).contains("1 destroyed");
  }

  @Test
  void aNewStackNeedsItsFlagOnlyOnce() {
    user.write("terraform.tfstate", "{}");

    succeeds("apply -auto-approve -new-stack");
    succeeds("destroy -auto-approve");

    assertThat(succeeds("plan").out()).contains("1 to add");
  }

  @Test
  void aDetachedRunWaitsForApprovalAndCanBeFollowedLater() {
    String id = user.run("apply -detach").out().strip();
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> user.run("runs -json").out().contains("awaiting_approval"));

    assertThat(user.run("approve -plan-digest=other").err()).contains("another plan");
    assertThat(user.run("approve -reason=fine").status()).isZero();

    User.Ended attached = user.run("attach " + id);
    assertThat(attached.status()).isZero();
    assertThat(attached.out()).contains("Plan:", "Apply complete!");
    assertThat(user.run("logs").out()).isEqualTo(attached.out());
    assertThat(user.run("runs").out()).contains(id, "succeeded");
    assertThat(user.run("cancel").err()).contains("already ended");
  }

  @Test
  void aCancelledRunIsRepairedFromTheStepThatWasStopped() throws IOException {
    user.write(
        "main.tf",
        """
        resource "terraform_data" "vm" {
          provisioner "local-exec" { command = "echo one >> log" }
          provisioner "local-exec" { command = "touch started; %s; echo two >> log" }
        }
        """
            .formatted(UNTIL_GO));
    user.run("apply -auto-approve -detach");
    await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(user.folder.resolve("started")));

    assertThat(user.run("cancel").out()).contains("cancelled");
    assertThat(user.run("attach").status()).isEqualTo(1);
    user.write("go", "");

    assertThat(user.run("apply -auto-approve -repair").out()).contains("0 added, 1 changed");
    assertThat(user.folder.resolve("log")).hasContent("one\ntwo\n");
  }

  @Test
  void aSecretThatIsCopiedOnwardReachesNoEventEvenAfterItHasChanged() {
    user.write(
        "main.tf",
        """
        variable "password" { sensitive = true }
        resource "terraform_data" "a" { input = [var.password, sensitive("made-here")] }
        resource "terraform_data" "b" { input = terraform_data.a.output }
        """);
    assertThat(user.run("apply -auto-approve -var password=first-secret").status()).isZero();
    assertThat(user.run("destroy -auto-approve -var password=second-secret").status()).isZero();

    assertThat(user.run("events -json").out())
        .contains("resource.destroyed")
        .doesNotContain("first-secret", "made-here");
  }

  @Test
  void theStoreHasNoEphemeralValueOnceItsRunHasEnded() throws IOException {
    user.write(
        "main.tf",
        """
        variable "kept" { sensitive = true }
        variable "brief" { ephemeral = true }
        resource "terraform_data" "a" {
          provisioner "local-exec" { command = "echo ${var.brief}" }
          provisioner "local-exec" {
            when    = destroy
            command = "echo ${var.brief} ${var.kept}"
          }
        }
        """);
    user.write("terraform.tfvars", "kept = \"long-lived\"\nbrief = \"short-lived\"\n");
    assertThat(succeeds("plan -out=saved -stack=brief").out()).doesNotContain("-lived");
    assertThat(succeeds("apply -auto-approve -stack=brief").out()).doesNotContain("-lived");

    List<Object> kept = new ArrayList<>();
    Settings settings = Settings.read(home.environment());
    try (Store store = Stores.open(settings);
        Services services = ConfiguredServices.open(settings, "test", () -> settings)) {
      byte[] file = Files.readAllBytes(user.folder.resolve("saved"));
      kept.add(services.runs().openPlanFile("saved", file));
      kept.add(
          store.read(tables -> tables.states().state(WorkspaceId.defaultOf("brief")).instances()));
      kept.add(
          store
              .read(tables -> tables.states().lastApplied(WorkspaceId.defaultOf("brief")))
              .orElseThrow());
      for (RunRecord run :
          store.read(tables -> tables.runs().of(WorkspaceId.defaultOf("brief"), 9))) {
        store
            .read(tables -> tables.documents().find(run.id(), Documents.PLAN))
            .ifPresent(kept::add);
        store
            .read(tables -> tables.documents().find(run.id(), Documents.UPLOAD))
            .ifPresent(kept::add);
      }
    }
    StringBuilder texts = new StringBuilder();
    assertThat(kept)
        .usingRecursiveAssertion()
        .allFieldsSatisfy(field -> texts.append(field).length() >= 0);
    assertThat(texts).contains("long-lived").doesNotContain("short-lived");
  }

  @Test
  void ctrlCCancelsARunningStep() throws IOException {
    Running apply = applyUntilGo();

    apply.keyboard.pressCtrlC();

    assertThat(apply.finish().status()).isEqualTo(1);
    assertThat(json("status -json").at("/run/status").asText()).isEqualTo("cancelled");
    assertThat(json("status -json").at("/instances/0/status").asText()).isEqualTo("tainted");
  }

  @Test
  void ctrlCAtThePromptFreesTheStack() throws IOException {
    try (PipedOutputStream keys = new PipedOutputStream()) {
      Running apply = user.start(new PipedInputStream(keys), "apply").awaitText("Type yes");

      apply.keyboard.pressCtrlC();

      assertThat(apply.finish().status()).isEqualTo(1);
    }
    assertThat(succeeds("apply -auto-approve").out()).contains("1 added, 0 changed, 0 destroyed");
  }

  @Test
  void followsARunAcrossTheDeathOfItsWorker() throws IOException {
    Running apply = applyUntilGo();
    long worker = json("dev status -json").at("/worker/pid").asLong();

    ProcessHandle.of(worker).orElseThrow().destroyForcibly();
    apply.awaitText("Waiting for the worker, which has stopped");
    user.write("go", "");
    succeeds("dev up");

    Ended ended = apply.finish();
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(ended.out()).containsOnlyOnce("(local-exec): making small");
  }

  private Running applyUntilGo() {
    user.environment.put("TF_VAR_script", UNTIL_GO);
    return user.start(InputStream.nullInputStream(), "apply -auto-approve")
        .awaitText("(local-exec): making small");
  }

  private Ended succeeds(String line) {
    Ended ended = user.run(line);
    assertThat(ended.status()).as(ended.toString()).isZero();
    return ended;
  }

  private JsonNode json(String line) throws IOException {
    return new ObjectMapper().readTree(succeeds(line).out());
  }
}
