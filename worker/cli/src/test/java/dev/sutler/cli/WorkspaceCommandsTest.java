package dev.sutler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.server.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers and exit codes are those of Terraform 1.15.5. */
class WorkspaceCommandsTest {
  private static final String STATE =
      """
      {"version": 4, "terraform_version": "1.15.5", "serial": 3, "lineage": "theirs", "outputs": {},
       "resources": [{"mode": "managed", "type": "terraform_data", "name": "db",
         "provider": "provider[\\"terraform.io/builtin/terraform\\"]",
         "instances": [{"schema_version": 0, "attributes": {"id": "1"}}]}]}
      """;

  @TempDir Path folder;
  private User user;

  @BeforeEach
  void makeUser() {
    user =
        new User(
            folder,
            Map.of(Settings.HOME, folder.resolve("home").toString(), "HOME", folder.toString()));
    user.write("main.tf", "resource \"terraform_data\" \"db\" {}");
    user.write("copy.tfstate", STATE);
  }

  @Test
  void makesSelectsAndDeletes() {
    assertThat(out("workspace list")).isEqualTo("* default\n\n");
    assertThat(error("workspace new default")).contains("already exists");
    assertThat(error("workspace select prod")).contains("doesn't exist");
    assertThat(out("workspace select -or-create prod")).contains("Created and switched");
    assertThat(out("workspace select -or-create=true prod")).isEmpty();
    assertThat(folder.resolve(".terraform/environment")).hasContent("prod");
    assertThat(error("workspace delete prod")).contains("active workspace");
    assertThat(error("workspace delete default")).contains("Cannot delete the default");
    out("workspace new -lock=false -lock-timeout=3s a$b");
    assertThat(out("workspace list")).isEqualTo("  default\n* a$b\n  prod\n\n");
    out("workspace delete prod");
    assertThat(error("workspace delete prod")).contains("doesn't exist");
    assertThat(error("workspace new -lock-timeout=3 x")).contains("must be a duration");
    for (String name : List.of("a/b", "a,b", "..", "é", "x".repeat(256))) {
      assertThat(error("workspace new " + name)).contains("1 to 255");
    }
  }

  @Test
  void aCopiedStateIsItsOwnAndGoesOnlyByForce() {
    assertThat(error("workspace new -state=absent prod")).contains("does not exist");
    out("workspace new -state=copy.tfstate prod");
    assertThat(out("state pull")).contains("terraform_data").doesNotContain("theirs");
    out("workspace select default");
    assertThat(out("show -json")).doesNotContain("terraform_data");
    assertThat(out("state list -workspace=prod")).isEqualTo("terraform_data.db\n");
    assertThat(error("workspace delete prod")).contains("not empty", "terraform_data.db", "-force");
    out("workspace delete -force prod");
    out("workspace new prod");
    assertThat(out("show -json")).doesNotContain("terraform_data");
  }

  @Test
  void theVariableWinsOverTheSelection() {
    user.write("data/environment", "\uFEFF prod\r\n");
    user.environment.put("TF_DATA_DIR", "data");
    user.environment.put("TF_WORKSPACE", "");
    assertThat(out("workspace show")).isEqualTo("prod\n");
    user.environment.put("TF_WORKSPACE", "ghost");
    assertThat(out("workspace show")).isEqualTo("ghost\n");
    assertThat(error("workspace select ghost")).contains("TF_WORKSPACE");
    assertThat(error("workspace new other")).contains("TF_WORKSPACE");
    out("workspace new ghost");
    assertThat(folder.resolve("data/environment")).hasContent("ghost");
    user.environment.put("TF_WORKSPACE", "a b");
    assertThat(error("validate")).contains("TF_WORKSPACE");
  }

  @Test
  void expressionsSeeTheWorkspace() {
    user.write("main.tf", "module \"m\" { source = \"./m\" }");
    user.write("m/main.tf", "output \"size\" { value = { prod = 3 }[terraform.workspace] }");
    assertThat(error("validate")).contains("m/main.tf");
    user.environment.put("TF_WORKSPACE", "prod");
    out("validate");
    assertThat(user.answer("\"${terraform.workspace} ${module.m.size}\"", "console").out())
        .isEqualTo("\"prod 3\"\n");
  }

  @Test
  void seesWhatTerraformHasLeft() {
    user.write("terraform.tfstate.d/prod/terraform.tfstate", STATE);
    user.write(
        "terraform.tfstate.d/spent/terraform.tfstate", "{\"outputs\": {}, \"resources\": []}");
    assertThat(out("workspace list")).isEqualTo("* default\n  prod\n  spent\n\n");
    assertThat(error("workspace new prod")).contains("already exists");
    assertThat(error("workspace delete prod")).contains("has not been imported");
    out("workspace delete spent");
    out("workspace select prod");
    assertThat(error("apply"))
        .contains("sutler state push terraform.tfstate.d/prod/terraform.tfstate");
    assertThat(out("workspace list")).isEqualTo("  default\n* prod\n\n");
  }

  private String out(String line) {
    User.Ended ended = user.run(line);
    assertThat(ended.status()).as(ended.err()).isZero();
    return ended.out();
  }

  private String error(String line) {
    User.Ended ended = user.run(line);
    assertThat(ended.status()).as(ended.out()).isOne();
    return ended.err();
  }
}
