package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.address.Target;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.render.StateJson;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModulePlansTest {
  private static final String PAIR =
      """
      variable "a" { type = string }
      variable "b" {
        default  = "none"
        nullable = false
        validation {
          condition     = var.b != "bad"
          error_message = "No bad ones."
        }
      }
      resource "terraform_data" "a" { input = var.a }
      resource "terraform_data" "b" {
        input = "${var.b} ${terraform_data.a.output}"
      }
      output "a" { value = terraform_data.a.output }
      output "b" { value = terraform_data.b.output }
      """;

  private TestStack stack;

  @BeforeEach
  void writeModule(@TempDir Path folder) {
    stack = new TestStack(folder).write("pair/main.tf", PAIR);
  }

  @Test
  void twoModulesFeedEachOther() {
    stack
        .configure(
            call("x", "a = 1", "b = module.y[0].a")
                + call("y", "count = 1", "a = 2", "b = module.x.a")
                + "output \"all\" { value = \"${module.x.b}, ${module.y[0].b}\" }")
        .apply();

    assertThat(stack.state().outputs().get("all").value()).isEqualTo(Value.of("2 1, 1 2"));
    assertThat(stack.plan().hasChanges()).isFalse();
  }

  @Test
  void aThousandInstancesReadAThousandOthers() {
    stack
        .configure(
            call("x", "count = 1000", "a = count.index")
                + call("y", "count = 1000", "a = module.x[count.index].a", "b = null")
                + "output \"last\" { value = module.y[999].b }")
        .apply();

    assertThat(stack.state().outputs().get("last").value()).isEqualTo(Value.of("none 999"));
  }

  @Test
  void aLongChainOfModulesNeedsNoDeepStack() {
    String chain =
        IntStream.range(0, 2000)
            .mapToObj(
                i ->
                    "module \"m%d\" {\nsource = \"./next\"\nn = %s\n}\n"
                        .formatted(i, i == 0 ? "0" : "module.m" + (i - 1) + ".n"))
            .collect(Collectors.joining());
    stack
        .write("next/main.tf", "variable \"n\" {}\noutput \"n\" { value = var.n + 1 }")
        .configure(chain + "output \"n\" { value = module.m1999.n }")
        .apply();

    assertThat(stack.state().outputs().get("n").value()).isEqualTo(Value.of(2000));
  }

  @Test
  void hooksRunAfterTheirModuleIsDeleted() {
    stack.write(
        "hooked/main.tf",
        """
        variable "name" {}
        resource "terraform_data" "a" {
          provisioner "local-exec" {
            when    = destroy
            command = "bye ${var.name} ${path.module}"
          }
        }
        """);
    String call = "module \"m\" {\nsource = \"./hooked\"\nfor_each = %s\nname = each.value\n}";
    stack.configure(call.formatted("{ a = 1, b = 2 }")).apply();

    assertThat(stack.configure(call.formatted("{ a = 1 }")).plan().effectiveChanges())
        .map(Change::reason)
        .containsExactly(ChangeReason.MODULE_REMOVED);
    assertThat(stack.apply()).containsExactly("bye 2 hooked");
    assertThat(stack.configure("").apply()).containsExactly("bye 1 hooked");
  }

  @Test
  void aTargetMayBeOneInstanceOfAModule() {
    stack.configure(call("x", "count = 2", "a = 1"));

    assertThat(
            stack.changes(
                new PlanOptions(
                    false,
                    false,
                    List.of(),
                    List.of(Target.parse("module.x[1]")),
                    true,
                    false,
                    false,
                    null,
                    null)))
        .containsExactly(
            "module.x[1].terraform_data.a create", "module.x[1].terraform_data.b create");
  }

  @Test
  void jsonNestsResourcesInTheirModules() {
    stack.configure(call("x", "a = 1")).apply();

    assertThat(
            StateJson.render(stack.state())
                .at("/values/root_module/child_modules/0/resources/1/address")
                .asText())
        .isEqualTo("module.x.terraform_data.b");
  }

  @Test
  void aValidationThatWaitsForTheApplyStopsWhatUsesTheVariable() {
    stack.configure(call("x", "a = \"bad\"") + call("y", "a = 1", "b = module.x.a"));

    assertThat(stack.apply()).singleElement().asString().contains("No bad ones.");
    assertThat(stack.changes(PlanOptions.DESTROY))
        .doesNotContain("module.y.terraform_data.b delete");
  }

  @Test
  void aPostconditionStopsDependantsAndTaintsNothing() {
    stack.configure(
        """
        resource "terraform_data" "a" {
          input = 1
          provisioner "local-exec" { command = "set up" }
          lifecycle {
            postcondition {
              condition     = self.output == 2
              error_message = "Not two."
            }
          }
        }
        resource "terraform_data" "b" { input = terraform_data.a.id }
        """);

    assertThat(String.join("\n", stack.apply())).startsWith("set up").contains("Not two.");
    assertThat(stack.state().instances())
        .map(Instance::status)
        .containsExactly(InstanceStatus.READY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      b = 1                          | "a" has no default
      a = 1;bb = 1                   | no variable "bb"
      a = []                         | does not fit its type
      a = 1;b = "bad"                | No bad ones.
      a = module.x.a                 | Dependency cycle
      a = module.x.c                 | no output "c"
      a = module.z.a                 | Undeclared module
      a = 1;b = module.x.a;count = 1 | Instance not chosen
      a = 1;count = terraform_data.n.output | Instances not known yet
      a = 1;count = 100001           | Too many instances
      a = 1;version = "1"            | Version of a local module
      a = var.token                  | does not have ephemeral = true
      a = 1;count = length(var.token) | Ephemeral value out of place
      """)
  void refusesAMistakenCall(String arguments, String message) {
    stack.configure(
        call("x", arguments.split(";", -1))
            + """
        resource "terraform_data" "n" { input = 1 }
        variable "token" {
          ephemeral = true
          default   = "t"
        }
        """);

    assertThatThrownBy(stack::plan).hasMessageContaining(message);
  }

  @Test
  void refusesAModuleThatIncludesItself() {
    stack
        .write("pair/again.tf", "module \"again\" { source = \"../pair\" }")
        .configure(call("x", "a = 1"));

    assertThatThrownBy(stack::plan).hasMessageContaining("Module includes itself");
  }

  private static String call(String name, String... arguments) {
    return "module \"%s\" {\nsource = \"./pair\"\n%s\n}\n"
        .formatted(name, String.join("\n", arguments));
  }
}
