package dev.sutler.terraform.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.terraform.planner.TestStack;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest {
  private TestStack stack;

  @BeforeEach
  void openStack(@TempDir Path folder) {
    stack = new TestStack(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          local-exec  | comand = "x"                                      | Did you mean "command"
          local-exec  | command = ""                                      | cannot be empty
          local-exec  | command = self.outptu                             | outptu
          local-exec  | command = self.captured.x                         | captured
          local-exec  | command = "x"; timeout = "10"                     | with its unit
          local-exec  | command = "x"; retry { attempts = 0 }             | from 1 to 1000
          local-exec  | command = "x"; retry = 3                          | one block
          local-exec  | command = "x"; on_tainted = true                  | Only a destroy hook
          local-exec  | command = "x"; capture = path.root                | Write the name out
          remote-exec | inline = ["x"]                                    | connection block
          remote-exec | inline = ["x"]; script = "y"                      | exactly one of
          remote-exec | environment = { "a b" = 1 }                       | names must be
          remote-exec | connection { https = true }                       | "https" has no effect
          remote-exec | connection {;type = "winrm";insecure = true;}     | "insecure" has no effect
          remote-exec | connection { type = "telnet" }                    | must be "ssh" or "winrm"
          remote-exec | connection { proxy_scheme = "ftp" }               | must be "http" or
          file        | content = "x"; destination = "y"; mode = "0900"   | octal
          chef        | run_list = []                                     | no provisioner "chef"
          """)
  void namesTheMistakeAndItsPlace(String provisioner, String body, String expected) {
    stack.configure(
        "resource \"terraform_data\" \"a\" {\nprovisioner \"%s\" {\n%s\n}\n}"
            .formatted(provisioner, body.replace(';', '\n')));
    assertThat(stack.validate())
        .anySatisfy(
            problem -> assertThat(problem.toString()).startsWith("main.tf:").contains(expected));
  }

  @Test
  void reportsAllProblemsTogether() {
    stack.configure(
        """
        resource "aws_instance" "a" {}
        resource "terraform_data" "b" { inptu = 1 }
        resource "terraform_data" "c" {
          provisioner "local-exec" {}
        }
        """);
    assertThat(stack.validate())
        .extracting(problem -> Objects.requireNonNull(problem.range()).line())
        .containsExactly(1, 2, 4);
  }

  @Test
  void aSettingFromAVariableIsCheckedByThePlan() {
    stack.configure(
        """
        variable "tries" { default = 5000 }
        resource "terraform_data" "a" {
          provisioner "local-exec" {
            command = "x"
            retry { attempts = var.tries }
          }
        }
        """);
    assertThat(stack.validate()).isEmpty();
    assertThatThrownBy(stack::plan).hasMessageContaining("from 1 to 1000");
  }
}
