package dev.sutler.runtime.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.terraform.planner.TestStack;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallerDifferencesTest {
  @TempDir Path folder;

  private CallerDifferences of(String command, String more) {
    TestStack stack =
        new TestStack(folder)
            .write("reads.sh", "#!/bin/bash\necho \"$TOKEN\"\n")
            .write("calls.sh", "cd \"$(dirname \"$0\")\"\n./reads.sh\n")
            .write("sets.sh", "export TOKEN=1\n")
            .write("reads.py", "import os\nos.environ['TOKEN']\n")
            .write("late.tpl", "echo ${id} $${TOKEN}\n")
            .configure(
                """
                resource "terraform_data" "vm" {
                  provisioner "local-exec" {
                    command = <<-EOT
                %s
                    EOT
                    %s
                  }
                }
                """
                    .formatted(command, more));
    return new CallerDifferences(
        StepSurvey.of(stack.inputs(), stack.plan(), stack.state()),
        List.of("TOKEN", "AWS_PROFILE", "PWD", "SHARED"),
        Set.of("SHARED"),
        folder,
        List.of(folder));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo $TOKEN ${self.id}",
        "echo \"it's $${TOKEN:-none}\"",
        "TOKEN=$TOKEN; true",
        "TOKEN=1 true; echo $TOKEN",
        "bash -euo pipefail -c 'echo $TOKEN'",
        "cat <<END\nit's $TOKEN\nEND",
        "x=$(printenv TOKEN)",
        "./reads.sh",
        "bash calls.sh",
        "TOKEN=1 ./reads.sh; ./reads.sh",
        "(cd sub && make); sh -c 'cd sub'; ./reads.sh",
        ". ${path.module}/reads.sh",
        "python3 reads.py",
        "python3 -c 'import os; os.getenv(\"TOKEN\")'",
        "${templatefile(\"late.tpl\", { id = self.id })}"
      })
  void aVariableThatIsReadIsNamed(String command) {
    assertThat(of(command, "").errors())
        .singleElement()
        .asString()
        .contains("TOKEN (step 1 of terraform_data.vm)", "-pass-env=TOKEN.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo '$TOKEN' \\$TOKEN $TOKENS $PWD $SHARED $UNSET # $TOKEN",
        "TOKEN=1; echo $TOKEN",
        "for TOKEN in a b; do echo $TOKEN; done",
        "echo a | while read -r TOKEN; do echo $TOKEN; done",
        "cat <<'END'\n$TOKEN\nEND",
        "TOKEN=1 ./reads.sh",
        ". ./sets.sh; echo $TOKEN",
        "AWS_PROFILE=x aws s3 ls >/dev/null",
        "cd sub && cat ../reads.sh; echo ../text"
      })
  void whatOnlyLooksLikeItIsLeftAlone(String command) {
    CallerDifferences differences = of(command, "");

    assertThat(differences.errors()).isEmpty();
    assertThat(differences.warnings()).singleElement().asString().contains("a copy of your folder");
  }

  @Test
  void otherArgumentsAndKnownToolsCount() {
    assertThat(of("true", "unless = \"test -n $TOKEN\"").errors()).hasSize(1);
    assertThat(of("echo $TOKEN", "environment = { TOKEN = self.id }").errors()).isEmpty();
    assertThat(of("aws s3 ls", "").errors().toString()).contains("-pass-env=AWS_PROFILE.");
  }

  @Test
  void pathsOutsideTheFolderAreNamed() {
    assertThat(of("echo a > ../hosts", "").errors().toString()).contains("../hosts (step 1");
    assertThat(of("make", "working_dir = \"../app\"").errors().toString()).contains("../app");
    assertThat(of("cp /srv/a /srv/${self.id}", "").warnings().toString())
        .contains("/srv/a (step 1", "/srv/* (step 1");
  }
}
