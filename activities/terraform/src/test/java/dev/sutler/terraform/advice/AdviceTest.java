package dev.sutler.terraform.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.config.Configuration;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where advice points, what it reads, and how it is silenced. */
class AdviceTest {
  private static final String STEP =
      """
      resource "terraform_data" "a" {
        count = 10000
        provisioner "local-exec" {
          command = <<-EOT
            echo "${count.index}\\n"
            mkdir app
          EOT
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void pointsOnceAtTheLineInAHeredoc() throws IOException {
    write("main.tf", STEP);

    assertThat(places()).containsExactly("unsafe-repeat main.tf:6:7");
    assertThat(DiagnosticRenderer.render(advice())).doesNotContain("mkdir app", "retry");
  }

  @Test
  void pointsPastEscapesInJsonAndMentionsARetry() throws IOException {
    String json =
        """
        {"resource": {"terraform_data": {"a": {"provisioner": [{"local-exec": {"retry": {},
        "command": "echo \\"a\\"\\nmkdir b"}}]}}}}""";
    write("main.tf.json", json);

    assertThat(places()).containsExactly("unsafe-repeat main.tf.json:2:25");
    assertThat(advice().get(0).detail()).contains("has a retry block");
  }

  @ParameterizedTest
  @CsvSource({"0, true", "1, false", "2, true", "3, true", "4, false", "5, true", "6, false"})
  void aCommentAboveSilencesWhatFollows(int line, boolean silenced) throws IOException {
    List<String> lines = new ArrayList<>(STEP.lines().toList());
    lines.add(line, "# sutler:ignore fixed-sleep, unsafe-repeat as the folder is new\n# More.");
    write("main.tf", String.join("\n", lines));

    assertThat(advice()).hasSize(silenced ? 0 : 1);
  }

  @Test
  void aCommentSilencesItsOwnLineAndOnlyItsNames() throws IOException {
    write(
        "main.tf",
        STEP.replace("mkdir app", "mkdir a; sleep 9 # sutler:ignore unsafe-repeat\nmkdir b"));

    assertThat(places()).containsExactly("fixed-sleep main.tf:6:16", "unsafe-repeat main.tf:7:1");
  }

  @Test
  void aMisspeltNameGetsASuggestion() throws IOException {
    write("main.tf", "// sutler:ignore unsafe-repaet\n" + STEP);

    assertThat(places()).containsExactly("unknown-advice main.tf:1:1", "unsafe-repeat main.tf:7:7");
    assertThat(advice().get(0).detail()).contains("Did you mean \"unsafe-repeat\"?");
  }

  @Test
  void readsScriptsAndCarriesAWaitFromStepToStep() throws IOException {
    write(
        "main.tf",
        """
        resource "aws_instance" "a" {
          provisioner "file" {}
          provisioner "remote-exec" { script = "${path.module}/wait.sh" }
          provisioner "remote-exec" { scripts = ["install.sh"] }
        }
        """);
    write("install.sh", "#!/bin/sh\r\napt-get install -y nginx\r\n");
    assertThat(places()).as("a missing script may wait").isEmpty();

    write("wait.sh", "cloud-init status --wait\n");
    assertThat(places()).isEmpty();

    write("wait.sh", "reboot\nsleep 60\n");
    assertThat(places())
        .containsExactly("cloud-init-race install.sh:2:1", "fixed-sleep wait.sh:2:1");
    assertThat(advice().get(1).detail()).contains("reboot = true");
  }

  @Test
  void followsAConnectionToACloudMachine() throws IOException {
    write(
        "main.tf",
        """
        resource "terraform_data" "a" {
          connection { host = aws_instance.web[0].public_ip }
          provisioner "remote-exec" { inline = ["yum install -y nginx"] }
        }
        """);
    assertThat(places()).containsExactly("cloud-init-race main.tf:3:42");

    write(
        "web.tf",
        """
        resource "aws_instance" "web" {
          provisioner "remote-exec" { inline = ["cloud-init status --wait"] }
        }
        """);
    assertThat(places()).isEmpty();
  }

  @Test
  void advisesOnceOnALocalModuleAndNotOnADownloadedOne() throws IOException {
    write(
        "main.tf",
        """
        module "a" { source = "./own" }
        module "b" { source = "./own" }
        module "c" { source = "acme/web/aws" }
        """);
    write("own/main.tf", STEP);
    write(".terraform/modules/c/main.tf", STEP + "module \"d\" { source = \"./inner\" }");
    write(".terraform/modules/c/inner/main.tf", STEP);

    assertThat(places()).containsExactly("unsafe-repeat own/main.tf:6:7");
  }

  @ParameterizedTest
  @CsvSource({"var.free, 1", "'\"fixed\"', 0"})
  void aModulesVariableIsAsFreeAsItsArgument(String argument, int count) throws IOException {
    write(
        "main.tf",
        "variable \"free\" {}\nmodule \"a\" {\nsource = \"./own\"\nname = " + argument + "\n}");
    write("own/main.tf", "variable \"name\" {}\n" + STEP.replace("mkdir app", "echo ${var.name}"));

    assertThat(advice()).hasSize(count);
  }

  @Test
  void theExamplesRaiseNone() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../../examples"))) {
      List<Path> examples =
          files
              .filter(
                  file ->
                      file.toString().endsWith(".tf") && !file.toString().contains("/.terraform/"))
              .map(Path::getParent)
              .distinct()
              .toList();

      assertThat(examples)
          .isNotEmpty()
          .allSatisfy(
              example ->
                  assertThat(Advice.on(Configuration.load(example), example, List.of())).isEmpty());
    }
  }

  private List<Diagnostic> advice() {
    return Advice.on(
        Configuration.load(folder, request -> ".terraform/modules/" + request.key()),
        folder,
        List.of());
  }

  private List<String> places() {
    return advice().stream().map(found -> found.code() + " " + found.range()).toList();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
