package dev.sutler.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.client.RunFailedException;
import dev.sutler.client.SutlerClient;
import dev.sutler.schemas.Json;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.server.local.TestHome;
import dev.sutler.server.settings.Settings;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Repairs against a whole local stack, which also stands for a shared server. */
class RepairCommandTest {
  private static final String CONFIGURATION =
      """
      variable "log" {}
      variable "release" {
        type    = number
        default = 1
      }
      resource "terraform_data" "done" {
        triggers_replace = timestamp()
        provisioner "local-exec" { command = "echo done >> ${var.log}" }
      }
      resource "terraform_data" "vm" {
        triggers_replace = [terraform_data.done.id, filemd5("step.sh")]
        provisioner "local-exec" { command = "echo first >> ${var.log}" }
        provisioner "local-exec" { command = "sh step.sh && echo vm ${var.release} >> ${var.log}" }
      }
      resource "terraform_data" "behind" {
        input = terraform_data.vm.id
        provisioner "local-exec" { command = "echo behind ${var.release} >> ${var.log}" }
      }
      resource "terraform_data" "other" {
        count = var.release == 5 ? 1 : 0
        provisioner "local-exec" { command = "sh step.sh && echo other ${var.release} >> ${var.log}" }
      }
      """;
  private static final String ADDED = "resource \"terraform_data\" \"added\" {}";
  private static final String REPAIRED = "done\nfirst\nvm 4\nbehind 4";

  @TempDir static Path root;
  private static TestHome home;
  private static Map<String, String> shared;

  @TempDir Path folder;

  @BeforeAll
  static void startStack() throws IOException {
    home = new TestHome(root);
    User operator = new User(root, home.environment());
    Files.createDirectories(root.resolve("catalog"));
    Files.writeString(
        home.home().create().root().resolve("settings.env"),
        "SUTLER_CATALOG=" + root.resolve("catalog"));
    succeeds(operator, "dev up");

    JsonNode servers = Json.newMapper().readTree(operator.run("dev status -json").out());
    shared = new HashMap<>(home.environment());
    shared.put(Settings.TEMPORAL_ADDRESS, servers.at("/temporal/address").asText());
    shared.put(Settings.KAFKA_BOOTSTRAP_SERVERS, servers.at("/kafka/address").asText());
  }

  @AfterAll
  static void stopStack() {
    home.close();
  }

  @Test
  void eachFailedRunGoesOnWithItsOwnVariablesFromAnyFolder() {
    User user = withBrokenStep("own", home.environment());
    String where = " -auto-approve -stack=twice -workspace=prod";
    String apply = "apply" + where + " -var log=" + log();
    assertThat(user.run(apply + " -var release=4").out())
        .contains("`sutler repair -stack=twice -workspace=prod`");
    assertThat(user.run(apply + " -var release=5 -target=terraform_data.other").status()).isOne();

    User reader = elsewhere(home.environment());
    assertThat(reader.run("repair" + where).status()).isOne();
    assertThat(reader.run("repair" + where + " -var release=6").err()).contains("apply -repair");
    user.write("step.sh", "true");
    user.write("added.tf", ADDED);

    assertThat(succeeds(reader, "repair" + where).out()).doesNotContain("terraform_data.added");
    assertThat(log()).hasContent("done\nfirst\nother 5\nvm 4\nbehind 4");
    assertThat(succeeds(reader, "repair" + where).err()).contains("Nothing to repair");
  }

  @Test
  void aLaterWholeApplyLeavesNothingToRepair() {
    User user = withBrokenStep("own", home.environment());
    String apply = "apply -auto-approve -stack=later -var log=" + log();
    assertThat(user.run(apply + " -var release=5").status()).isOne();
    user.write("step.sh", "true");
    succeeds(user, apply);

    assertThat(succeeds(user, "repair -auto-approve -stack=later").err())
        .contains("Nothing to repair");
  }

  @Test
  void aSharedServerGetsMendedScriptsAndEphemeralValuesAgain() {
    User user = withBrokenStep("own", shared);
    user.write("token.tf", "variable \"token\" { ephemeral = true }");
    String repair = "repair -auto-approve -stack=shared";
    assertThat(
            user.run(
                    "apply -auto-approve -stack=shared -var token=a -var release=4 -var log="
                        + log())
                .status())
        .isOne();

    User reader = elsewhere(shared);
    assertThat(reader.run(repair).err()).contains("\"token\"");
    assertThat(reader.run(repair + " -var token=b").err())
        .contains("the last upload", "the old script ran");

    user.write("step.sh", "true");
    user.write("added.tf", ADDED);
    assertThat(succeeds(user, repair + " -var token=b").out())
        .doesNotContain("terraform_data.added");
    assertThat(log()).hasContent(REPAIRED);
  }

  @Test
  void aRequestTakesOnlyScriptsFromACatalogEntryThatHasMovedOn() {
    User operator = new User(root.resolve("catalog/web"), home.environment());
    operator.write("main.tf", CONFIGURATION);
    operator.write("step.sh", "false");
    WorkflowServiceStubs temporal = Settings.read(shared).connectToTemporal();
    try {
      SutlerClient client = new SutlerClient(temporal, "default");
      RunRequest first =
          RunRequest.forStack("asked")
              .source(new Source.Catalog("web"))
              .variables(Map.of("log", log().toString(), "release", 4))
              .build();
      assertThatThrownBy(() -> client.start(RunKind.APPLY, "asked-1", first).await())
          .isInstanceOf(RunFailedException.class);
      operator.write("step.sh", "true");
      operator.write("added.tf", ADDED);

      RunRequest repair = RunRequest.forStack("asked").repair(true).build();
      assertThat(client.start(RunKind.APPLY, "asked-2", repair).await().added()).isOne();
      assertThat(client.start(RunKind.APPLY, "asked-3", repair).await().added()).isZero();
      assertThat(log()).hasContent(REPAIRED);
    } finally {
      temporal.shutdownNow();
    }
  }

  private Path log() {
    return folder.resolve("log.txt");
  }

  private User withBrokenStep(String name, Map<String, String> environment) {
    User user = new User(folder.resolve(name), environment);
    user.write("main.tf", CONFIGURATION);
    user.write("step.sh", "echo the old script ran; false");
    return user;
  }

  private User elsewhere(Map<String, String> environment) {
    User user = new User(folder.resolve("elsewhere"), environment);
    user.write("main.tf", ADDED);
    return user;
  }

  private static User.Ended succeeds(User user, String line) {
    User.Ended ended = user.run(line);
    assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
    return ended;
  }
}
