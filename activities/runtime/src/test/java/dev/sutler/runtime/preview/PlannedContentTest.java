package dev.sutler.runtime.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.document.StepFingerprints;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.planner.TestStack;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannedContentTest {
  @TempDir Path folder;
  private TestStack stack;

  @BeforeEach
  void makeStack() {
    stack = new TestStack(folder).write("files/a.sh", "echo one").write("files/b.sh", "true");
  }

  private void configure(String provisioner, String arguments) {
    stack.configure(
        """
        variable "token" { default = "" }
        locals { late = templatefile("files/a.sh", { id = terraform_data.first.id }) }
        resource "terraform_data" "first" {}
        resource "terraform_data" "vm" {
          count = 2
          connection { host = "h" }
          provisioner "%s" {
            %s
          }
        }
        """
            .formatted(provisioner, arguments.replace(";", "\n")));
  }

  private PlannedContent content(Plan plan) {
    return new PlannedContent(
        folder, plan, StepSurvey.of(stack.inputs(), plan, stack.state()), file -> false);
  }

  private StepFingerprints fingerprints(Plan plan) {
    return content(plan).fingerprints(UnaryOperator.identity());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          remote-exec | script = "files/a.sh"
          remote-exec | scripts = [self.id, "files/a.sh"]
          remote-exec | inline = [file("files/a.sh"), self.id]
          remote-exec | inline = [local.late]
          remote-exec | inline = [templatefile("files/a.sh", self.id == "" ? {} : { a = 1 })]
          remote-exec | when = destroy; script = "files/a.sh"
          file        | source = "files/a.sh"; destination = self.id
          file        | source = "${path.cwd}/files/"; destination = "x"
          local-exec  | command = "sh files/a.sh ${self.id}"
          local-exec  | command = "./a.sh"; working_dir = "files"
          local-exec  | command = "true"; environment = { A = file("files/a.sh") }
          """)
  void anEditedFileChangesTheDigestAndIsNamed(String provisioner, String arguments) {
    configure(provisioner, arguments);
    boolean hook = arguments.contains("destroy");
    if (hook) {
      stack.apply();
    }
    PlanOptions options = hook ? PlanOptions.DESTROY : PlanOptions.APPLY;
    Plan plan = stack.plan(options);
    StepFingerprints planned = fingerprints(plan);
    stack.write("files/a.sh", "echo one").write("files/saved", SavedPlan.FILE_MAGIC);
    assertThat(content(plan).firstChangeSince(planned)).isEmpty();
    assertThat(fingerprints(stack.plan(options)).digest()).isEqualTo(planned.digest());

    stack.write("files/a.sh", "echo two");

    assertThat(content(plan).firstChangeSince(planned).orElseThrow())
        .startsWith("files")
        .contains("1 of terraform_data.vm[0]");
    assertThat(fingerprints(stack.plan(options)).digest()).isNotEqualTo(planned.digest());
  }

  @Test
  void aLargeFileCountsByContentThoughItKeepsItsSizeAndTime() throws IOException {
    configure("file", "source = \"large\"; destination = \"x\"");
    Path path = folder.resolve("large");
    try (RandomAccessFile large = new RandomAccessFile(path.toFile(), "rw")) {
      large.setLength(17 << 20);
      Plan plan = stack.plan();
      StepFingerprints planned = fingerprints(plan);
      FileTime time = Files.getLastModifiedTime(path);

      assertThat(PlannedContent.firstChangeIn(folder, planned, file -> false)).isEmpty();

      large.seek(large.length() - 1);
      large.write(1);
      Files.setLastModifiedTime(path, time);

      assertThat(planned.files()).hasSize(1);
      assertThat(PlannedContent.firstChangeIn(folder, planned, file -> false)).isPresent();
      assertThat(content(plan).firstChangeSince(planned).orElseThrow()).startsWith("large");
    }
  }

  @Test
  void aSecretInTheEnvironmentIsCovered() {
    configure("local-exec", "command = \"true\"; environment = { TOKEN = var.token }");
    Plan plan = stack.setSecret("token", "one").plan();
    StepFingerprints planned = fingerprints(plan);

    stack.setSecret("token", "two");

    assertThat(content(plan).firstChangeSince(planned))
        .hasValue("an argument of step 1 of terraform_data.vm[0]");
  }

  @Test
  void anArtefactThatTheRunBuildsMayBeGoneButAScriptMayNot() throws IOException {
    stack
        .write("app.tgz", "old")
        .configure(
            """
            resource "terraform_data" "vm" {
              connection { host = "h" }
              provisioner "local-exec" { command = "tar czf app.tgz files" }
              provisioner "file" {
                source      = "app.tgz"
                destination = "x"
              }
              provisioner "remote-exec" { script = "files/a.sh" }
            }
            """);
    Plan plan = stack.plan();
    StepFingerprints planned = fingerprints(plan);

    Files.delete(folder.resolve("app.tgz"));
    assertThat(content(plan).firstChangeSince(planned)).isEmpty();

    Files.delete(folder.resolve("files/a.sh"));
    assertThat(content(plan).firstChangeSince(planned).orElseThrow()).startsWith("files/a.sh");
  }
}
